package config

import (
	"fmt"
	"strings"
	"testing"

	"tare/internal/catalog"
	"tare/internal/client"
)

// Every input is asked whether it is a config.
func BenchmarkRejectToolList(b *testing.B) {
	tool := `{"name": "read", "description": "Read a note by its title.", "inputSchema": {"type": "object"}},`
	text := `{"tools": [` + strings.Repeat(tool, 20_000) + `{}]}`
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, _ = Parse("tools.json", text)
	}
}

func BenchmarkEdit(b *testing.B) {
	for _, count := range []int{10, maxEditedServers} {
		b.Run(fmt.Sprint(count, " servers of 40 tools"), func(b *testing.B) {
			var entries, tools []string
			var servers []catalog.Server
			for i := range 20 {
				tools = append(tools, fmt.Sprint("on", i), fmt.Sprint("-off", i))
			}
			for i := range count {
				entries = append(entries, fmt.Sprintf(`"s%d": {"command": ["npx", "server"]}`, i))
				servers = append(servers, loaded(fmt.Sprint("s", i), tools...))
			}
			setup := setupOf(b, client.OpenCode, "", "{\"mcp\": {\n"+strings.Join(entries, ",\n")+"}}")
			for b.Loop() {
				edited(b, setup, Options{}, servers...)
			}
		})
	}
}
