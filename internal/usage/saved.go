package usage

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"tare/internal/jsontree"
)

const savedVersion = 1

var (
	errDamaged = errors.New("the saved usage is damaged; add the logs again")
	errNewer   = errors.New("the usage was saved by a newer Tare; use that, or add the logs again")
)

// Save returns the logs as JSON for [Open]. Names stand as text. The numbers
// are packed, at about 17 characters a call, since there may be a million.
func (l *Logs) Save() jsontree.Value {
	if l == nil {
		l = &Logs{}
	}
	m := l.merge()
	var packed []byte
	for _, t := range m.threads {
		packed = appendThread(packed, t)
	}
	return jsontree.NewObject(
		jsontree.NewInt(savedVersion).As("version"),
		jsontree.ArrayOf(l.names.list, saveName).As("names"),
		jsontree.NewString(base64.StdEncoding.EncodeToString(packed)).As("calls"),
		jsontree.ArrayOf(m.files, saveFile).As("skipped"),
	)
}

// Open returns the logs that [Logs.Save] wrote.
func Open(saved *jsontree.Value) (*Logs, error) {
	version := saved.Get("version").Int()
	if version > savedVersion {
		return nil, errNewer
	}
	if version != savedVersion || !saved.Get("calls").Is(jsontree.String) {
		return nil, errDamaged
	}
	var table names
	for v := range saved.Get("names").All() {
		n := name{
			client: v.Get("client").Str(),
			server: v.Get("server").Str(),
			tool:   v.Get("tool").Str(),
			whole:  v.Get("name").Str(),
		}
		if clientNumber(n.client) < 0 {
			return nil, errDamaged
		}
		table.place(n)
	}
	if len(table.list) != saved.Get("names").Len() {
		return nil, errDamaged
	}
	var files []file
	for v := range saved.Get("skipped").All() {
		f, ok := openFile(v)
		if !ok {
			return nil, errDamaged
		}
		files = append(files, f)
	}
	packed, err := base64.StdEncoding.DecodeString(saved.Get("calls").Str())
	if err != nil {
		return nil, errDamaged
	}
	u := unpacker{data: packed}
	var threads []thread
	for len(u.data) > 0 {
		threads = append(threads, u.thread(table.list))
	}
	if u.damaged {
		return nil, errDamaged
	}
	return new(Logs).link(table, threads, files)
}

// clientNumber returns a client's place in Places, which is saved, or -1.
func clientNumber(id string) int {
	return slices.IndexFunc(Places, func(p Place) bool { return p.Client == id })
}

func saveName(n name) jsontree.Value {
	saved := jsontree.NewObject(
		jsontree.NewString(n.client).As("client"),
		jsontree.NewString(n.server).As("server"),
		jsontree.NewString(n.tool).As("tool"),
		jsontree.NewString(n.whole).As("name"),
	)
	return saved.Without(func(member *jsontree.Value) bool { return member.Text == "" })
}

func saveFile(f file) jsontree.Value {
	packed := appendKey(nil, f.key)
	for _, n := range slices.Concat([]int{int(f.size), int(f.problem), f.lines}, f.numbers) {
		packed = binary.AppendVarint(packed, int64(n))
	}
	return jsontree.NewString(base64.StdEncoding.EncodeToString(packed) + " " + f.name)
}

func openFile(saved *jsontree.Value) (f file, ok bool) {
	encoded, name, _ := strings.Cut(saved.Str(), " ")
	packed, err := base64.StdEncoding.DecodeString(encoded)
	u := unpacker{data: packed}
	f = file{key: u.key(), name: name}
	f.size = u.number(0, MaxFile)
	f.problem = problem(u.number(0, int64(problems)-1))
	f.lines = int(u.number(0, MaxFile))
	for range min(f.lines, namedLines) {
		f.numbers = append(f.numbers, int(u.number(0, MaxFile)))
	}
	return f, err == nil && !u.damaged
}

func appendKey(packed []byte, k key) []byte {
	return binary.LittleEndian.AppendUint64(packed, uint64(k))[:len(packed)+keyBytes]
}

// failedCall is saved in place of the kind of a tool call that failed.
const failedCall = toolCall + 1

// appendThread packs a thread. Figures that grow slowly are written as their
// difference from the one before.
func appendThread(packed []byte, t thread) []byte {
	put := func(numbers ...int64) {
		for _, n := range numbers {
			packed = binary.AppendVarint(packed, n)
		}
	}
	packed = appendKey(packed, t.conversation)
	put(int64(clientNumber(t.client)), int64(t.first), int64(t.last), int64(len(t.events)))
	var input, time int64
	for _, e := range t.events {
		packed = appendKey(packed, e.key)
		kind := e.kind
		if e.failed {
			kind = failedCall
		}
		put(int64(kind))
		switch e.kind {
		case modelCall:
			put(int64(e.input)-input, int64(e.cacheRead)-input, int64(e.output))
			input = int64(e.input)
		case toolCall:
			put(int64(e.name), int64(e.result), int64(e.time)-time)
			time = int64(e.time)
		}
	}
	return packed
}

// unpacker reads what was packed. After a fault it has no more data, and gives zeros.
type unpacker struct {
	data    []byte
	damaged bool
}

func (u *unpacker) fail() { *u = unpacker{damaged: true} }

func (u *unpacker) key() key {
	if len(u.data) < keyBytes {
		u.fail()
		return 0
	}
	var word [8]byte
	copy(word[:], u.data[:keyBytes])
	u.data = u.data[keyBytes:]
	return key(binary.LittleEndian.Uint64(word[:]))
}

// number reads a difference from base. The sum must be from 0 to most.
func (u *unpacker) number(base, most int64) int64 {
	difference, size := binary.Varint(u.data)
	if size <= 0 || difference < -base || difference > most-base {
		u.fail()
		return 0
	}
	u.data = u.data[size:]
	return base + difference
}

func (u *unpacker) thread(list []name) thread {
	t := thread{conversation: u.key()}
	t.client = Places[u.number(0, int64(len(Places))-1)].Client
	t.first = uint32(u.number(0, math.MaxUint32))
	t.last = uint32(u.number(0, math.MaxUint32))
	t.events = make([]event, u.number(0, int64(len(u.data)/keyBytes)))
	if len(t.events) == 0 {
		u.fail()
	}
	var input, time int64
	for i := range t.events {
		e := &t.events[i]
		e.key = u.key()
		e.kind = eventKind(u.number(0, int64(failedCall)))
		if e.kind == failedCall {
			e.kind = toolCall
			e.failed = true
		}
		switch e.kind {
		case modelCall:
			e.input = int32(u.number(input, math.MaxInt32))
			e.cacheRead = int32(u.number(input, math.MaxInt32))
			e.output = int32(u.number(0, math.MaxInt32))
			input = int64(e.input)
		case toolCall:
			e.name = int32(u.number(0, int64(len(list))-1))
			e.result = int32(u.number(0, math.MaxInt32))
			time = u.number(time, math.MaxUint32)
			e.time = uint32(time)
		}
	}
	return t
}
