package display

import (
	"slices"
	"strings"

	"tare/internal/base/jsontree"
	"tare/internal/base/secret"
)

// Mask returns text with the secret of every key starred out, also of a key
// that is hidden in tag characters. Its length stays the same.
func Mask(text string) string { return maskTags(maskVisible(text)) }

func maskVisible(text string) string {
	keys := append(secret.Keys(text), secret.URLPasswords(text)...)
	if keys == nil {
		return text
	}
	masked := []byte(text)
	for _, key := range keys {
		for i := key.Body; i < key.End; i++ {
			masked[i] = '*'
		}
	}
	return string(masked)
}

func maskTags(text string) string {
	const (
		tagLead = "\xf3\xa0" // the first two bytes of every tag character
		tagStar = string(rune(firstTag + '*'))
	)
	if !strings.Contains(text, tagLead) {
		return text
	}
	masked := []byte(text)
	for _, run := range HiddenRuns(text) {
		if run.Kind != tagsKind {
			continue
		}
		for _, key := range secret.Keys(decodeTags(text[run.Start:run.End])) {
			for i := key.Body; i < key.End; i++ {
				copy(masked[run.Start+i*len(tagStar):], tagStar)
			}
		}
	}
	return string(masked)
}

// MaskValue returns v with every string and member name masked. Use it on a
// definition that is to be shown after something else, such as a client, has
// cut or respelled it. What holds no key is shared with v.
func MaskValue(v jsontree.Value) jsontree.Value {
	v.Key = Mask(v.Key)
	if v.Kind == jsontree.String {
		v.Text = Mask(v.Text)
	}
	shared := true
	for i := range v.Items {
		item := MaskValue(v.Items[i])
		if item.Key == v.Items[i].Key && jsontree.Same(&item, &v.Items[i]) {
			continue
		}
		if shared {
			v.Items = slices.Clone(v.Items)
			shared = false
		}
		v.Items[i] = item
	}
	return v
}
