package workspace

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tare/internal/advice/routers"
	"tare/internal/base/stdx"
)

// Talk is the user's own assumptions about a conversation.
type Talk struct {
	Turns, NewToolEvery                   routers.Optional[int]
	System, Message, Call, Result, Answer routers.Optional[int]
	CacheMissPercent                      routers.Optional[int]
	Caching                               routers.Optional[bool]
}

// IsShaped reports whether the user has entered any figure of the conversation.
func (t Talk) IsShaped() bool { return t != Talk{Caching: t.Caching} }

// Team is how many developers there are, and how many conversations each has in a month.
type Team struct{ Developers, Conversations routers.Optional[int] }

// The keys of Route's settings that belong to no router.
const (
	TurnsKey           Key = "talk:turns"
	NewToolEveryKey    Key = "talk:every"
	SystemKey          Key = "talk:system"
	MessageKey         Key = "talk:message"
	CallKey            Key = "talk:call"
	ResultKey          Key = "talk:result"
	AnswerKey          Key = "talk:answer"
	CacheMissKey       Key = "talk:cache-misses"
	CachingKey         Key = "talk:caching"
	CompressorLevelKey Key = "compressor:level"
	DevelopersKey      Key = "team:developers"
	ConversationsKey   Key = "team:conversations"
)

// MostTurns is the length of the longest conversation that is priced.
const MostTurns = 200

// RouterKeys are the keys of one router's settings.
type RouterKeys struct{ Roster, Dispatcher, Discovery, Once, K, Calls, Reranks, Miss Key }

func routerPrefix(id string) string { return "router:" + id + ":" }

// KeysOfRouter returns the keys for the router with an id.
func KeysOfRouter(id string) RouterKeys {
	prefix := routerPrefix(id)
	return RouterKeys{
		Roster:     prefix + "roster",
		Dispatcher: prefix + "dispatcher",
		Discovery:  prefix + "discovery",
		Once:       prefix + "once",
		K:          prefix + "k",
		Calls:      prefix + "calls",
		Reranks:    prefix + "reranks",
		Miss:       prefix + "miss",
	}
}

func (s *Settings) routeFields() map[Key]field {
	const mostInATurn, mostInATeam = 1_000_000, 1_000_000
	return map[Key]field{
		TurnsKey:           wholeField{value: &s.Talk.Turns, least: 1, most: MostTurns},
		NewToolEveryKey:    wholeField{value: &s.Talk.NewToolEvery, least: 1, most: MostTurns},
		SystemKey:          wholeField{value: &s.Talk.System, most: mostInATurn},
		MessageKey:         wholeField{value: &s.Talk.Message, most: mostInATurn},
		CallKey:            wholeField{value: &s.Talk.Call, most: mostInATurn},
		ResultKey:          wholeField{value: &s.Talk.Result, most: mostInATurn},
		AnswerKey:          wholeField{value: &s.Talk.Answer, most: mostInATurn},
		CacheMissKey:       wholeField{value: &s.Talk.CacheMissPercent, most: 100},
		CachingKey:         flagField{&s.Talk.Caching},
		CompressorLevelKey: levelField{&s.CompressorLevel},
		DevelopersKey:      countField{wholeField{value: &s.Team.Developers, least: 1, most: mostInATeam}},
		ConversationsKey:   countField{wholeField{value: &s.Team.Conversations, least: 1, most: 100_000}},
	}
}

func routerFields(id string, o *routers.Override) map[Key]field {
	keys := KeysOfRouter(id)
	return map[Key]field{
		keys.Roster:     wholeField{value: &o.Fixed[routers.Roster], most: MostTokens},
		keys.Dispatcher: wholeField{value: &o.Fixed[routers.Dispatcher], most: MostTokens},
		keys.Discovery:  wholeField{value: &o.Fixed[routers.Discovery], most: MostTokens},
		keys.Once:       wholeField{value: &o.Once, most: MostTokens},
		keys.K:          wholeField{value: &o.K, least: 1, most: 20_000},
		keys.Calls:      wholeField{value: &o.Calls, most: 10},
		keys.Reranks:    flagField{&o.Reranks},
		keys.Miss:       missField{&o.MissPercent},
	}
}

// routeEdits are the starts of the keys that Route resets. The team and the
// window are facts, not assumptions, so they are not among them.
func routeEdits(modelID string) []string {
	keys := KeysOfModel(modelID)
	return []string{"talk:", "router:", CompressorLevelKey, keys.Input, keys.Read, keys.Write, keys.Output}
}

// HasRouteEdits reports whether WithoutRouteEdits would change anything.
func (s Settings) HasRouteEdits(modelID string) bool {
	return len(s.keysFrom(routeEdits(modelID)...)) > 0
}

// WithoutRouteEdits returns the settings with the default conversation and
// routers, and a model's listed prices.
func (s Settings) WithoutRouteEdits(modelID string) Settings {
	return s.without(s.keysFrom(routeEdits(modelID)...))
}

// WithoutRouterEdits returns the settings with one router's own figures.
func (s Settings) WithoutRouterEdits(id string) Settings {
	return s.without(s.keysFrom(routerPrefix(id)))
}

// keysFrom returns the keys of the settings that were made and start with any of the prefixes.
func (s Settings) keysFrom(prefixes ...string) []Key {
	var keys []Key
	for key := range s.Texts() {
		if stdx.HasAnyPrefix(key, prefixes...) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s Settings) without(keys []Key) Settings {
	s.Models, s.Routers, s.Unread = maps.Clone(s.Models), maps.Clone(s.Routers), maps.Clone(s.Unread)
	for _, key := range keys {
		_ = s.set(key, "") // blank text is valid for every setting
	}
	return s
}

// countField is a number of people or things, where 2k is 2,000 and not a size.
type countField struct{ wholeField }

func (f countField) parse(text string) error {
	if digits, inThousands := strings.CutSuffix(strings.ToLower(text), "k"); inThousands {
		text = strings.TrimSpace(digits) + "000"
	}
	return f.wholeField.parse(text)
}

type levelField struct{ value *string }

func (f levelField) text() string { return *f.value }

func (f levelField) parse(text string) error {
	level := strings.ToLower(text)
	if level != "" && !slices.Contains(routers.Levels, level) {
		return errors.New("choose one of " + strings.Join(routers.Levels, ", "))
	}
	if level == routers.DefaultLevel {
		level = ""
	}
	*f.value = level
	return nil
}

type missField struct{ value *routers.Optional[float64] }

func (f missField) text() string {
	return textOf(*f.value, func(percent float64) string { return strconv.FormatFloat(percent, 'f', -1, 64) })
}

func (f missField) parse(text string) error { return parseInto(f.value, text, parseMissPercent) }

// parseMissPercent reads 20, 20%, 12.5 or 12,5, to one decimal.
func parseMissPercent(text string) (float64, error) {
	text = strings.Replace(strings.TrimSpace(strings.TrimSuffix(text, "%")), ",", ".", 1)
	percent, err := strconv.ParseFloat(text, 64)
	notDecimal := strings.ContainsFunc(text, func(r rune) bool { return r != '.' && (r < '0' || r > '9') })
	if err != nil || notDecimal || percent > routers.MostMissPercent {
		return 0, errors.New("enter a percentage from 0 to " + strconv.Itoa(routers.MostMissPercent))
	}
	return math.Round(10*percent) / 10, nil
}
