//go:build unix

package growth

import (
	"fmt"

	"github.com/klauspost/compress/zstd"
)

// projectDimensions are memory files, skills, plans and compressed logs.
func projectDimensions() []dimension {
	return []dimension{
		{name: "skills", size: 90, inputs: project(func(n int) []File {
			return filesOf(n, ".claude/skills/skill-%d/SKILL.md", "---\nname: skill-%d\ndescription: Reads a record.\n---\nRead it.\n")
		})},
		{name: "memory files", size: 90, inputs: project(func(n int) []File {
			return filesOf(n, ".claude/rules/rule-%d.md", "# Rule %d\n\n"+prose(5))
		})},
		{name: "memory sections", size: 500, inputs: project(func(n int) []File {
			text := repeat(n, "\n", func(i int) string {
				return fmt.Sprintf("# Part %d\n\nKeep record %d in the archive, and never move it.\n", i, i)
			})
			return []File{{Name: "CLAUDE.md", Text: text}, {Name: "CLAUDE.local.md", Text: text}}
		})},
		{name: "plan", size: 400, inputs: func(n int) Inputs {
			in := only(serverMap(n/20, 20))
			in.IsForPlan = true
			return in
		}},
		{name: "compressed log", size: 500, inputs: func(n int) Inputs {
			in := logged(n, 20)
			packer, _ := zstd.NewWriter(nil) // without options it cannot fail
			in.Log = File{Name: in.Log.Name + ".zst", Text: string(packer.EncodeAll([]byte(in.Log.Text), nil))}
			return in
		}},
	}
}

func project(files func(n int) []File) func(n int) Inputs {
	return func(n int) Inputs {
		in := only(list(plainTool(0)))
		in.Project = files(n)
		return in
	}
}

func filesOf(n int, nameFormat, textFormat string) []File {
	files := make([]File, n)
	for i := range files {
		files[i] = File{Name: fmt.Sprintf(nameFormat, i), Text: fmt.Sprintf(textFormat, i)}
	}
	return files
}
