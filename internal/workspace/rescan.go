package workspace

import (
	"cmp"
	"maps"
	"slices"

	"tare/internal/config"
	"tare/internal/intake/catalog"
	"tare/internal/start"
)

// Absent is a server of which no tools are known: one that failed or was stopped
// when it was scanned, or that has left the config. Its plan waits for it.
type Absent struct {
	Name   string
	Failed bool

	standing config.Standing
	plan     Plan
}

// Scan is what a scan found.
type Scan struct {
	// Servers are those that answered, and Failed and Stopped name the others.
	Servers         []catalog.Server
	Failed, Stopped []string
	// Config says what stands in the way of a server's tools.
	Config   Reader
	Settings Settings
	// Start is nil for a client whose memory files and skills are not known.
	Start *start.Set
}

// Reader is a config; see [config.Setup.Standings].
type Reader interface {
	Standings(servers []catalog.Server) ([]config.Standing, error)
}

// Rescanned is the servers, present and absent, before and after a scan took the place of the setup.
type Rescanned struct{ Before, After Workspace }

// Rescan returns w with a scan as its setup. It keeps the plan, the logs and what
// the user chose among the settings. A server that gave no list keeps its last one.
func (w Workspace) Rescan(scan Scan) (Workspace, error) {
	w = w.withGuessedDefault()
	f := File{Source: &Source{kind: savedScan}, Servers: scan.Servers, Settings: &scan.Settings, Start: scan.Start}
	for _, name := range scan.Failed {
		f.absent = append(f.absent, Absent{Name: name, Failed: true})
	}
	for _, name := range scan.Stopped {
		f.absent = append(f.absent, Absent{Name: name, standing: config.Standing{Stop: config.ByUser}})
	}
	next, err := w.merged(f)
	if err != nil {
		return w, err
	}

	servers := next.listed()
	for _, absent := range next.Absent {
		servers = append(servers, catalog.Server{Name: absent.Name})
	}
	standings, err := scan.Config.Standings(servers)
	if err != nil {
		return w, err
	}
	for i := range next.Servers {
		next.Servers[i].scanned = standings[i]
	}
	for i := range next.Absent {
		next.Absent[i].standing = standings[len(next.Servers)+i]
	}
	return w.comparedWith(next)
}

// OpenScan is Rescan for the file that a scan saved. A config that was loaded is
// older than the scan, so it is let go.
func (w Workspace) OpenScan(f File) (Workspace, error) {
	next, err := w.merged(f)
	if err != nil {
		return w, err
	}
	next.Config = nil
	return w.comparedWith(next.admit())
}

func (w Workspace) merged(f File) (Workspace, error) {
	next := w
	next.Items = w.Items.over(f.items)
	next = next.withStart(f.Start)
	next.Settings, next.Notes = w.mergedSettings(*f.Settings), cmp.Or(w.Notes, f.Notes)
	next.opened = f.Settings.Texts()
	next.Servers, next.Absent, next.Previous = nil, nil, nil
	var err error
	next.Usage, err = w.Usage.Join(f.Usage)

	earlier, plans := map[string]Server{}, map[string]Plan{}
	for _, absent := range w.Absent {
		plans[absent.Name] = absent.plan
	}
	for _, s := range w.Servers {
		earlier[s.Name], plans[s.Name] = s, s.Plan
	}
	for _, s := range next.identified(f) {
		if old, known := earlier[s.Name]; known {
			s.ID = old.ID
		}
		s.Plan = plans[s.Name].over(s.Plan)
		next.Servers = append(next.Servers, s)
		delete(plans, s.Name)
	}
	for _, absent := range f.absent {
		absent.plan = plans[absent.Name].over(absent.plan)
		delete(plans, absent.Name)
		if old, known := earlier[absent.Name]; known && (absent.Failed || absent.standing.Stop != config.Open) {
			next.Servers = append(next.Servers, old.unheardFrom(absent))
		} else {
			next.Absent = append(next.Absent, absent)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(plans)) {
		if !plans[name].IsEmpty() {
			next.Absent = append(next.Absent, Absent{Name: name, plan: plans[name]})
		}
	}
	return next, err
}

// unheardFrom returns s, with its last list, after a scan that got none from it.
func (s Server) unheardFrom(absent Absent) Server {
	earlier := s.scanned
	s.Failed, s.Plan, s.scanned = absent.Failed, absent.plan, absent.standing
	s.scanned.Blocks = make([]config.Block, len(s.Listed))
	for i := range s.Listed {
		s.scanned.Blocks[i] = max(earlier.Block(i), absent.standing.Stop)
	}
	return s
}

// comparedWith finishes the merge of a scan into w.
func (w Workspace) comparedWith(next Workspace) (Workspace, error) {
	next, err := w.orWithinLimit(next)
	if err != nil {
		return w, err
	}
	earlier := map[string]config.Standing{}
	for _, s := range w.Servers {
		earlier[s.Name] = s.scanned
	}
	for i, s := range next.Servers {
		next.Servers[i] = s.rescanned(earlier[s.Name])
	}
	next.Rescanned = nil
	if len(w.Servers) > 0 || w.Start != nil {
		next = next.ScannedAfter(w)
	}
	return next, nil
}

// rescanned returns s with its plan fitted to a new standing. A name was given for the
// block of that time, and lifts no later one.
func (s Server) rescanned(earlier config.Standing) Server {
	return s.decide(s.everyTool(), func(i int, was decision) decision {
		block := s.Standing.Block(i)
		switch {
		case was == allowed && !block.IsUsers():
			return switchedOn
		case was == allowed && s.Standing.WasLiftedSince(earlier, s.Listed[i].Name):
			return undecided
		case was == undecided && block == config.ByTare && s.Standing.Caught: // nobody chose that
			return switchedOn
		}
		return was
	})
}

// mergedSettings returns the settings of w with a scan's. The client and its tool
// search are the scan's.
// Of any other setting the scan's counts, unless the user has edited it since the
// last file, or it is only the client's default and they have chosen a model.
func (w Workspace) mergedSettings(scanned Settings) Settings {
	own, theirs := w.Settings.Texts(), scanned.Texts()
	texts := maps.Clone(own)
	for key, text := range theirs {
		if own[key] == w.opened[key] || own[key] == "" || key == ClientKey {
			texts[key] = text
		}
	}

	texts[ConfiguredKey] = theirs[ConfiguredKey]
	texts[SearchKey(scanned.Client)] = theirs[SearchKey(scanned.Client)]
	isEdited := own[ModelKey] != w.opened[ModelKey] || own[ModelFileKey] != w.opened[ModelFileKey]
	modelFrom := theirs
	switch {
	case w.Settings.IsModelChosen() && (isEdited || !scanned.IsModelChosen()):
		modelFrom = own
	case !scanned.IsModelChosen() && scanned.Client == "" && own[ModelKey] != "":
		modelFrom = own
	}
	for _, key := range []Key{ModelKey, ModelFileKey, DefaultModelKey} {
		texts[key] = modelFrom[key]
	}
	if scanned.Client != "" && scanned.Client != w.Settings.Client {
		delete(texts, ConfigForKey)
	}
	merged := *readSettings(texts)
	merged.Files = w.Settings.Files
	return merged
}

// welcomed gives each loaded server the plan that waited under its name.
func (w Workspace) welcomed() Workspace {
	if len(w.Absent) == 0 {
		return w
	}
	places := make(map[string]int, len(w.Servers))
	for at, s := range w.Servers {
		places[s.Name] = at
	}
	w.Servers = slices.Clone(w.Servers)
	w.Absent = slices.DeleteFunc(slices.Clone(w.Absent), func(absent Absent) bool {
		at, isLoaded := places[absent.Name]
		if isLoaded {
			w.Servers[at].Plan = w.Servers[at].Plan.over(absent.plan)
		}
		return isLoaded
	})
	return w
}

// Unlisted returns the names of the servers that failed, and of which no list is known.
func (w Workspace) Unlisted() []string {
	var names []string
	for _, absent := range w.Absent {
		if absent.Failed {
			names = append(names, absent.Name)
		}
	}
	return names
}

// ForgetAbsent drops the absent server at a place, with its plan.
func (w Workspace) ForgetAbsent(at int) Workspace {
	w.Absent = slices.Delete(slices.Clone(w.Absent), at, at+1)
	return w
}

// withGuessedDefault deals with a workspace of the first releases, which did not
// say whether its model was chosen. The client's usual one probably was not.
func (w Workspace) withGuessedDefault() Workspace {
	isOld := w.Settings.Program == "" && w.Settings.DefaultModel == "" &&
		!slices.ContainsFunc(w.Servers, func(s Server) bool { return s.Standing.Launch != config.UnknownLaunch })
	if isOld && w.Settings.Model == cmp.Or(w.Settings.UsualModel(), "o200k") {
		w.Settings = w.Settings.WithDefaultModel(w.Settings.Model)
	}
	return w
}

// ScannedAfter returns a scan's workspace as it was once the scan had been merged into an earlier
// one. A file does not say what there was before.
func (w Workspace) ScannedAfter(earlier Workspace) Workspace {
	w.Rescanned = &Rescanned{Before: earlier.setupAndPlan(), After: w.setupAndPlan()}
	return w
}

func (w Workspace) setupAndPlan() Workspace {
	return Workspace{Servers: w.Servers, Absent: w.Absent, Start: w.Start, Items: w.Items}
}
