package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tare/internal/clients"
	"tare/internal/model"
)

var shells = []string{"bash", "zsh", "fish", "powershell"}

func completionCommand(t *terminal, _ *pflag.FlagSet) func([]string) error {
	return func(args []string) error {
		if len(args) != 1 || !slices.Contains(shells, args[0]) {
			return errors.New("name your shell: bash, zsh, fish or powershell. For bash, add this to ~/.bashrc:\n" +
				"  source <(tare completion bash)")
		}
		return t.complete([]string{"completion", args[0]})
	}
}

// isCompleting reports whether a shell's script is asking what could come next.
func isCompleting(command string) bool {
	return command == cobra.ShellCompRequestCmd || command == cobra.ShellCompNoDescRequestCmd
}

// complete describes the commands to cobra, which writes the scripts and answers them.
func (t *terminal) complete(args []string) error {
	values := map[string][]string{"client": {"none"}, "api": {"responses", "chat"}, "runtime": {"jinja", "ollama"}}
	for _, m := range model.All {
		values["model"] = append(values["model"], m.ID)
	}
	for _, c := range clients.All {
		values["client"] = append(values["client"], c.ID)
	}
	root := &cobra.Command{Use: "tare"}
	for _, c := range commands() {
		if c.name == "completion" { // cobra has its own
			continue
		}
		described := &cobra.Command{Use: c.name, Short: c.summary, Run: func(*cobra.Command, []string) {}}
		c.declare(t, described.Flags())
		for flag, choices := range values {
			// It fails for a flag that the command does not have.
			_ = described.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
		}
		root.AddCommand(described)
	}
	root.SetArgs(args)
	root.SetOut(&t.out)
	root.SetErr(&t.note)
	return root.Execute()
}
