package workspace

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"tare/internal/advice/routers"
	"tare/internal/clients"
	"tare/internal/config"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/model/tokens"
)

// Settings are the user's choices. A figure that is not set has its default.
// Text becomes a setting in one place, [Settings.With], whether it comes from
// a field, a flag or a saved file.
type Settings struct {
	// Model, API and Client are ids, as they were typed. They are not checked until
	// Setup, since a flag may override one that a newer release has saved.
	Model, API, Client string
	// Runtime is the id of a local model's runtime.
	Runtime string
	// DefaultModel is the model that was counted for because none was chosen. While
	// Model is the same, it follows the client.
	DefaultModel string
	// Configured is the id of Client, a colon, and the model that its settings name.
	Configured string
	// Searches holds, by client, a tool search that is not simply on.
	Searches map[string]config.ToolSearch
	// ConfigFor is the id of the client or API to write a config for, if one was
	// picked apart from Client.
	ConfigFor string
	// Program is the full path of tare on the user's machine, for the entries that
	// the page wraps. The command never goes by it.
	Program string
	// Files holds the models that were loaded from their own files. They are not
	// saved; Model may be the id of one that is not here.
	Files []model.Model
	// SavedWith is the model from a file that the opened workspace was counted with,
	// until that is loaded or another is chosen.
	SavedWith SavedModel
	// Reserve is the part of the window that is kept free of tools.
	Reserve routers.Optional[int]
	// Models holds the figures that were edited for a model, by its id.
	Models  map[string]ModelEdits
	Talk    Talk
	Team    Team
	Routers routers.Overrides
	// CompressorLevel is one of routers.Levels, or empty for the default.
	CompressorLevel string
	// Unread holds, by key, saved text that is no valid value. Version 1 of the
	// file kept fields as they were typed.
	Unread map[string]string
}

// ModelEdits are the user's own figures for one model.
type ModelEdits struct {
	Window routers.Optional[int]
	// The prices, in dollars per million tokens.
	Input, Read, Write, Output routers.Optional[float64]
}

// Key names a setting in a field and in the saved file.
type Key = string

// The keys of the settings that belong to no model, and not to Route.
const (
	ModelKey       Key = "model"
	ModelFileKey   Key = "modelFile"
	ModelOriginKey Key = "modelOrigin"
	RuntimeKey     Key = "runtime"
	APIKey         Key = "api"
	ClientKey      Key = "client"
	ReserveKey     Key = "reserve"

	DefaultModelKey Key = "defaultModel"
	ConfiguredKey   Key = "configuredModel"
	ConfigForKey    Key = "configFor"
	ProgramKey      Key = "program"
)

// ModelKeys are the keys of one model's settings.
type ModelKeys struct{ Window, Input, Read, Write, Output Key }

// KeysOfModel returns the keys for the model with an id.
func KeysOfModel(id string) ModelKeys {
	price := "price:" + id + ":"
	return ModelKeys{
		Window: "window:" + id,
		Input:  price + "input",
		Read:   price + "read",
		Write:  price + "write",
		Output: price + "output",
	}
}

func (s *Settings) fields() map[Key]field {
	all := map[Key]field{
		ModelKey:   idField{&s.Model},
		APIKey:     idField{&s.API},
		RuntimeKey: idField{&s.Runtime},
		ClientKey:  idField{&s.Client},
		ReserveKey: wholeField{value: &s.Reserve, most: MostTokens},

		DefaultModelKey: idField{&s.DefaultModel},
		ConfiguredKey:   idField{&s.Configured},
		ConfigForKey:    idField{&s.ConfigFor},
		ProgramKey:      programField{idField{&s.Program}},
	}
	maps.Copy(all, s.routeFields())
	return all
}

func modelFields(id string, e *ModelEdits) map[Key]field {
	keys := KeysOfModel(id)
	return map[Key]field{
		keys.Window: wholeField{value: &e.Window, least: 1, most: MostTokens},
		keys.Input:  priceField{&e.Input},
		keys.Read:   priceField{&e.Read},
		keys.Write:  priceField{&e.Write},
		keys.Output: priceField{&e.Output},
	}
}

var errNoSuchSetting = errors.New("there is no such setting")

// With returns the settings with one of them read from text. Blank text gives
// the default back. The error says what to enter.
func (s Settings) With(key Key, text string) (Settings, error) {
	next := s
	next.Models, next.Routers, next.Unread = maps.Clone(s.Models), maps.Clone(s.Routers), maps.Clone(s.Unread)
	next.Searches = maps.Clone(s.Searches)
	if err := next.set(key, text); err != nil {
		return s, err
	}
	return next, nil
}

// set is With in place, for settings whose maps nobody shares.
func (s *Settings) set(key Key, text string) error {
	if key == ModelFileKey {
		s.setModelFile(strings.TrimSpace(text))
		return nil
	}
	if key == ModelOriginKey {
		s.SavedWith.Print, s.SavedWith.Template, _ = strings.Cut(strings.TrimSpace(text), " ")
		return nil
	}
	id := idIn(key)
	edits, override, search := s.Models[id], s.Routers[id], s.Searches[id]
	f := cmp.Or(s.fields()[key], modelFields(id, &edits)[key], routerFields(id, &override)[key])
	if key == SearchKey(id) {
		f = searchField{&search}
	}
	if f == nil {
		return errNoSuchSetting
	}
	if err := f.parse(strings.TrimSpace(text)); err != nil {
		return err
	}
	put(&s.Models, id, edits)
	put(&s.Routers, id, override)
	put(&s.Searches, id, search)
	delete(s.Unread, key)
	return nil
}

// idIn returns the model or router that a key is about. A model's id may have
// colons of its own, as in "window:gemma3:4b".
func idIn(key Key) string {
	kind, rest, _ := strings.Cut(key, ":")
	if end := strings.LastIndex(rest, ":"); end >= 0 && kind != "window" {
		return rest[:end]
	}
	return rest
}

// put stores a value in a map that holds no zero values.
func put[M ~map[K]V, K, V comparable](m *M, key K, value V) {
	var zero V
	if value == zero {
		delete(*m, key)
		return
	}
	if *m == nil {
		*m = M{}
	}
	(*m)[key] = value
}

// Texts returns every setting that the user has made, as With would read it.
func (s Settings) Texts() map[Key]string {
	all := s.fields()
	for id, edits := range s.Models {
		maps.Copy(all, modelFields(id, &edits))
	}
	for id, override := range s.Routers {
		maps.Copy(all, routerFields(id, &override))
	}
	for id, search := range s.Searches {
		all[SearchKey(id)] = searchField{&search}
	}
	texts := map[Key]string{}
	maps.Copy(texts, s.Unread)
	for key, f := range all {
		if text := f.text(); text != "" {
			texts[key] = text
		}
	}
	if name, isFile := model.FileName(s.Model); isFile {
		// An earlier release knows no files, and opens this as another local model.
		texts[ModelKey], texts[ModelFileKey] = model.AnotherLocal, name
		origin := s.chosenOrigin()
		put(&texts, ModelOriginKey, strings.TrimSpace(origin.Print+" "+origin.Template))
	}
	return texts
}

// readSettings reads saved settings. It passes over keys that it does not know.
func readSettings(texts map[Key]string) *Settings {
	var s Settings
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		err := s.set(key, texts[key])
		if err != nil && !errors.Is(err, errNoSuchSetting) {
			put(&s.Unread, key, texts[key])
		}
	}
	return &s
}

// IsModelChosen reports whether the model is the user's own choice.
func (s Settings) IsModelChosen() bool { return s.Model != "" && s.Model != s.DefaultModel }

// WithDefaultModel returns the settings with a model that nobody chose.
func (s Settings) WithDefaultModel(id string) Settings {
	s.Model, s.DefaultModel = id, id
	return s
}

// Setup returns the chosen model and client. Without a model it is o200k.
func (s Settings) Setup(set *tokens.Set) (measure.Setup, error) {
	m, err := s.chosenModel()
	if err == nil {
		m, err = m.On(model.Runtime(s.Runtime))
	}
	if err != nil {
		return measure.Setup{}, err
	}
	c, err := clients.Find(s.Client)
	if configured, isItsOwn := strings.CutPrefix(s.Configured, c.ID+":"); isItsOwn {
		c.Configured = configured
	}
	if c.CanLoadAll() {
		c.ToolSearch = s.Searches[c.ID]
	}
	return measure.Setup{Tokens: set, Model: m, Client: c}, err
}

// UsualModel returns the id of the model that the client's users mostly run, or "".
func (s Settings) UsualModel() string {
	c, _ := clients.Find(s.Client) // an unknown client has none
	return c.UsualModel
}
