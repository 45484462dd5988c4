package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tare/internal/testkit/testserver"
)

// The first arguments that make the test binary act as another program.
const (
	asTare          = "as-tare"
	asWaitingServer = "as-waiting-server"
)

func init() {
	testserver.TakeOver()
	if len(os.Args) < 2 {
		return
	}
	switch os.Args[1] {
	case asTare:
		os.Exit(run(os.Args[2:], os.Stdin, os.Stdout, os.Stderr))
	case asWaitingServer:
		serveWaiting()
		os.Exit(0)
	}
}

// tareProcess returns the command as a process of its own, with an empty environment.
func tareProcess(args ...string) *exec.Cmd {
	cmd := exec.Command(testserver.Self(), append([]string{asTare}, args...)...)
	cmd.Env = []string{}
	return cmd
}

func wrapped(words []string, flags ...string) []string {
	return slices.Concat([]string{"wrap"}, flags, []string{"--"}, words)
}

// runWords is for arguments that may hold spaces.
func runWords(stdin string, words ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(words, strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

func TestWrap(t *testing.T) {
	const (
		ask   = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}` + "\n"
		heavy = `{"name":"a,b","inputSchema":{"$defs":{"x":{}}}}`
		whole = `{"type":"object","properties":{}}`
		light = `{"name":"c","inputSchema":` + whole + `}`
	)
	server := testserver.Server{Tools: []string{heavy, light}}.Command(t)
	for _, c := range []struct {
		name           string
		words          []string
		status         int
		stdout, stderr string
	}{
		{name: "trims and repairs", words: wrapped(server), stdout: `[{"name":"a,b","inputSchema":` + whole + `},` + light + "]"},
		{name: "hides a tool with a comma", words: wrapped(server, "--off", "a,b"), stdout: "[" + light + "]"},
		{name: "hides without trimming", words: wrapped(server, "--off=c", "--no-trim"), stdout: "[" + heavy + "]"},
		{name: "keeps only the named tools", words: wrapped(server, "--only", "c"), stdout: "[" + light + "]"},
		{name: "lets --off win", words: wrapped(server, "--only", "c", "--off", "c"), stdout: `"tools":[]`},
		{name: "warns of a wrong name", words: wrapped(server, "--off", "d"), stderr: "--off d matches no tool"},
		{
			name:   "leaves the server its flags",
			words:  slices.Concat([]string{"wrap"}, server, []string{"--off", "c"}),
			stdout: light,
		},
		{
			name:   "ends with the server's status and error output",
			words:  wrapped(testserver.Server{Quirk: testserver.Die, Say: "oh no"}.Command(t)),
			status: 3, stderr: "oh no",
		},
		{
			name:   "needs a command",
			words:  []string{"wrap", "--off", "c"},
			status: badInput,
			stderr: "give the server's command",
		},
		{
			name:   "names a missing program",
			words:  wrapped([]string{"no-such-server"}),
			status: badInput,
			stderr: "was not found",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			status, stdout, stderr := runWords(ask, c.words...)
			if status != c.status || !strings.Contains(stdout, c.stdout) || !strings.Contains(stderr, c.stderr) {
				t.Errorf("status %d\n%s%s", status, stdout, stderr)
			}
		})
	}
}

func TestWrapEnds(t *testing.T) {
	start := func(t *testing.T, server testserver.Server) (wrapper *exec.Cmd, send func(string)) {
		wrapper = tareProcess(wrapped(server.Command(t))...)
		stdin, err := wrapper.StdinPipe()
		if err == nil {
			err = wrapper.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		testserver.AwaitFamily(t, server.Family)
		return wrapper, func(line string) { fmt.Fprintln(stdin, line) }
	}
	t.Run("with its server, though the client stays", func(t *testing.T) {
		family := filepath.Join(t.TempDir(), "family")
		wrapper, send := start(t, testserver.Server{Quirk: testserver.Die, Family: family})
		send(`{"id":1,"method":"tools/list"}`)
		if err := wrapper.Wait(); wrapper.ProcessState.ExitCode() != 3 {
			t.Errorf("ended with %v", err)
		}
		testserver.CheckEnded(t, family)
	})
	t.Run("on a signal, which its server gets", func(t *testing.T) {
		if runtime.GOOS == "windows" {
			t.Skip("Windows has no signals to send")
		}
		family := filepath.Join(t.TempDir(), "family")
		wrapper, _ := start(t, testserver.Server{Family: family})
		if err := wrapper.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		if err := wrapper.Wait(); wrapper.ProcessState.ExitCode() != 128+int(syscall.SIGTERM) {
			t.Errorf("ended with %v", err)
		}
		testserver.CheckEnded(t, family)
	})
}

// serveWaiting serves a tool that reports progress and then waits to be cancelled.
func serveWaiting() {
	server := mcp.NewServer(&mcp.Implementation{Name: "waiting"}, nil)
	wait := func(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		err := call.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: "p"})
		<-ctx.Done()
		fmt.Fprintln(os.Stderr, "cancelled")
		return &mcp.CallToolResult{}, err
	}
	server.AddTool(&mcp.Tool{Name: "wait", InputSchema: map[string]any{"type": "object"}}, wait)
	_ = server.Run(context.Background(), &mcp.StdioTransport{}) // it ends with its input
}

func connectClient(t *testing.T, server *exec.Cmd, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func TestCancellationPassesThroughWrap(t *testing.T) {
	wrapper := tareProcess(wrapped([]string{testserver.Self(), asWaitingServer})...)
	stderr, err := wrapper.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	session := connectClient(t, wrapper, &mcp.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { cancel() },
	})
	if _, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "wait"}); ctx.Err() == nil {
		t.Fatalf("the call ended by itself: %v", err)
	}
	if line, err := bufio.NewReader(stderr).ReadString('\n'); line != "cancelled\n" {
		t.Errorf("the server said %q (%v)", line, err)
	}
}

func TestARealServerWorksThroughWrap(t *testing.T) {
	words, env := testserver.Real(t, "everything")
	wrapper := tareProcess(wrapped(words, "--off", "get-sum")...)
	wrapper.Env = env
	progress := make(chan float64, 10)
	session := connectClient(t, wrapper, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, report *mcp.ProgressNotificationClientRequest) {
			progress <- report.Params.Progress
		},
		ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return &mcp.ElicitResult{Action: "decline"}, nil
		},
	})
	callTool := func(name string, arguments map[string]any) string {
		params := &mcp.CallToolParams{Name: name, Arguments: arguments}
		params.SetProgressToken(name)
		result, err := session.CallTool(t.Context(), params)
		if err != nil {
			return err.Error()
		}
		return result.Content[0].(*mcp.TextContent).Text
	}
	t.Run("a call", func(t *testing.T) {
		if got := callTool("echo", map[string]any{"message": "größe"}); got != "Echo: größe" {
			t.Errorf("got %q", got)
		}
	})
	t.Run("progress", func(t *testing.T) {
		got := callTool("trigger-long-running-operation", map[string]any{"duration": 0.02, "steps": 2})
		if !strings.Contains(got, "completed") || <-progress != 1 || <-progress != 2 {
			t.Errorf("got %q", got)
		}
	})
	t.Run("the server's own request", func(t *testing.T) {
		if got := callTool("trigger-elicitation-request", map[string]any{}); !strings.Contains(got, "declined") {
			t.Errorf("got %q", got)
		}
	})
	t.Run("no call of a hidden tool", func(t *testing.T) {
		got := callTool("get-sum", map[string]any{"a": 1, "b": 2})
		if !strings.Contains(got, "get-sum is switched off") {
			t.Errorf("got %q", got)
		}
	})
}
