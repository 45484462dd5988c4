package workspace

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tare/internal/advice/routers"
	"tare/internal/base/jsontree"
	"tare/internal/base/stdx"
	"tare/internal/config"
)

// How a server's config and plan are saved. A key is left out where it has nothing
// to say.

// details is what a saved workspace has of a server beside its list.
type details struct {
	standing config.Standing
	plan     Plan
	failed   bool
}

var (
	blockKeys    = [...]string{config.ByTare: "switchedOff", config.ByUser: "blocked", config.Locked: "locked"}
	stopNames    = [...]string{config.ByTare: "tare", config.ByUser: "user"}
	launchNames  = [...]string{config.ByCommand: "command", config.AtURL: "url", config.ByAddon: "plugin"}
	decisionKeys = [...]string{switchedOff: "off", switchedOn: "on", allowed: "allow"}
)

// object collects the members of a saved object.
type object []jsontree.Value

func (o *object) flag(key string, set bool) {
	if set {
		*o = append(*o, jsontree.NewBool(true).As(key))
	}
}

func (o *object) choice(key string, value routers.Optional[bool]) {
	if value.Set {
		*o = append(*o, jsontree.NewBool(value.Value).As(key))
	}
}

// value adds a text, list or object that is not empty.
func (o *object) value(key string, v jsontree.Value) {
	if v.Text != "" || len(v.Items) > 0 {
		*o = append(*o, v.As(key))
	}
}

func (d details) save() []jsontree.Value {
	var saved object
	saved.flag("failed", d.failed)
	saved.value("config", saveStanding(d.standing))
	saved.value("plan", d.plan.save())
	return saved
}

func readDetails(v *jsontree.Value, tools int) (details, error) {
	standing, err := readStanding(v.Get("config"), tools)
	return details{standing: standing, plan: readPlan(v.Get("plan")), failed: v.Get("failed").True()}, err
}

func saveStanding(s config.Standing) jsontree.Value {
	var saved object
	saved.value("reachedBy", jsontree.NewString(launchNames[s.Launch]))
	var tools [len(blockKeys)][]int
	for i, block := range s.Blocks {
		tools[block] = append(tools[block], i)
	}
	for block := config.ByTare; block <= config.Locked; block++ {
		saved.value(blockKeys[block], jsontree.ArrayOf(tools[block], jsontree.NewInt))
	}
	saved.value("withheld", jsontree.ArrayOf(s.Withheld, jsontree.NewString))
	saved.value("stoppedBy", jsontree.NewString(stopNames[s.Stop]))
	saved.flag("held", s.Held)
	saved.flag("trimmed", s.Trimmed)
	saved.flag("trimmedByTare", s.TrimmedByTare)
	saved.flag("alwaysLoad", s.AlwaysLoaded)
	saved.flag("unswitchable", s.Unswitchable)
	saved.flag("unstartable", s.Unstartable)
	saved.flag("overruled", s.Overruled)
	saved.flag("caught", s.Caught)
	saved.value("entry", jsontree.NewString(s.Entry))
	saved.value("lifted", jsontree.ArrayOf(s.Lifted, jsontree.NewString))
	return jsontree.NewObject(saved...)
}

func readStanding(v *jsontree.Value, tools int) (config.Standing, error) {
	s := config.Standing{
		Launch:        config.Launch(max(0, slices.Index(launchNames[:], v.Get("reachedBy").Str()))),
		Stop:          config.Block(max(0, slices.Index(stopNames[:], v.Get("stoppedBy").Str()))),
		Held:          v.Get("held").True(),
		Trimmed:       v.Get("trimmed").True(),
		TrimmedByTare: v.Get("trimmedByTare").True(),
		AlwaysLoaded:  v.Get("alwaysLoad").True(),
		Unswitchable:  v.Get("unswitchable").True(),
		Unstartable:   v.Get("unstartable").True(),
		Overruled:     v.Get("overruled").True(),
		Caught:        v.Get("caught").True(),
		Entry:         v.Get("entry").Str(),
	}
	for name := range v.Get("withheld").All() {
		s.Withheld = append(s.Withheld, name.Str())
	}
	for name := range v.Get("lifted").All() {
		s.Lifted = append(s.Lifted, name.Str())
	}
	for block := config.ByTare; block <= config.Locked; block++ {
		blocked, err := indices(v.Get(blockKeys[block]), tools)
		if err != nil {
			return s, err
		}
		if blocked != nil && s.Blocks == nil {
			s.Blocks = make([]config.Block, tools)
		}
		for _, i := range blocked {
			s.Blocks[i] = block
		}
	}
	return s, nil
}

// indices reads a list of places among a number of tools.
func indices(list *jsontree.Value, tools int) ([]int, error) {
	var all []int
	for i := range list.All() {
		if i.Text != strconv.Itoa(i.Int()) || i.Int() < 0 || i.Int() >= tools {
			return nil, errors.New("names a tool that it does not have")
		}
		all = append(all, i.Int())
	}
	return all, nil
}

// save leaves out the later tools of one name, whose switches the server's "off" has.
func (p Plan) save() jsontree.Value {
	var names [len(decisionKeys)][]string
	for _, key := range slices.Sorted(maps.Keys(p.switches)) {
		if !strings.Contains(key, repeatMark) {
			names[p.switches[key]] = append(names[p.switches[key]], key)
		}
	}
	var saved object
	for decided := switchedOff; decided <= allowed; decided++ {
		saved.value(decisionKeys[decided], jsontree.ArrayOf(names[decided], jsontree.NewString))
	}
	leftOut := stdx.Filter(names[switchedOff], func(name string) bool { return p.leftOut[name] })
	saved.value("leftOut", jsontree.ArrayOf(leftOut, jsontree.NewString))
	saved.choice("only", p.only)
	saved.choice("trim", p.trim)
	return jsontree.NewObject(saved...)
}

func readPlan(v *jsontree.Value) Plan {
	choice := func(key string) routers.Optional[bool] {
		return routers.Optional[bool]{Value: v.Get(key).True(), Set: v.Get(key).Is(jsontree.Bool)}
	}
	p := Plan{only: choice("only"), trim: choice("trim")}
	for decided := allowed; decided >= switchedOff; decided-- { // of two, the more careful wins
		for name := range v.Get(decisionKeys[decided]).All() {
			put(&p.switches, name.Str(), decided)
		}
	}
	for name := range v.Get("leftOut").All() {
		put(&p.leftOut, name.Str(), p.switches[name.Str()] == switchedOff)
	}
	return p
}

// withSavedSwitches makes the plan agree with a server's "off". That is all that
// the first releases saved, and what a script may have edited.
func (s Server) withSavedSwitches(off []bool) Server {
	var toOn, toOff []int
	for i := range s.Listed {
		switch isOff := off != nil && off[i]; {
		case isOff && s.On(i):
			toOff = append(toOff, i)
		case !isOff && !s.On(i):
			toOn = append(toOn, i)
		}
	}
	if toOn == nil && toOff == nil {
		return s
	}
	return s.switched(true, toOn).switched(false, toOff)
}

func (a Absent) save() jsontree.Value {
	d := details{standing: a.standing, plan: a.plan, failed: a.Failed}
	return jsontree.NewObject(append(object{jsontree.NewString(a.Name).As("name")}, d.save()...)...)
}

func readAbsent(v *jsontree.Value) (Absent, error) {
	d, err := readDetails(v, 0)
	a := Absent{Name: v.Get("name").Str(), Failed: d.failed, standing: d.standing, plan: d.plan}
	if a.Name == "" {
		err = cmp.Or(err, errors.New("has no name"))
	}
	return a, err
}

// Decisions returns a text that changes whenever the plan or a figure in the
// settings does. It is empty while there is neither.
func (w Workspace) Decisions() string {
	var all object
	for _, s := range w.Servers {
		all.value(s.Name, s.Plan.save())
	}
	all.value("\x00items", w.Items.save())
	texts := w.Settings.Texts()
	for _, key := range []Key{ModelKey, ModelFileKey, ModelOriginKey, RuntimeKey, DefaultModelKey, APIKey, ClientKey, ProgramKey, ConfiguredKey, SearchKey(w.Settings.Client)} {
		delete(texts, key)
	}
	all = append(all, saveTexts(texts).Items...)
	if len(all) == 0 {
		return ""
	}
	return jsontree.NewObject(all...).JSON()
}
