package main

import (
	"encoding/hex"
	"testing"

	"tare/internal/model/tokens"
	"tare/internal/model/tokens/vocab"
)

func TestThePageUnpacksWhatTheBuildPacks(t *testing.T) {
	p := open(t)
	for _, name := range []tokens.Vocabulary{tokens.O200k, tokens.Cl100k} {
		if eval[string](p, `unpackVocabulary(%s).then((bytes) => bytes.toHex())`, name) != hex.EncodeToString(vocab.Pack(name)) {
			t.Errorf("the page's %s is not the command's", name)
		}
	}
}
