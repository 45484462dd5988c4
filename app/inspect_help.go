package app

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/catalog"
	"tare/internal/client"
)

const (
	everyServer = `CONFIG=./.mcp.json   # any file with an "mcpServers" object
mkdir -p tools
node -p 'Object.keys(require(process.argv[1]).mcpServers).join("\n")' "$CONFIG" |
while IFS= read -r NAME; do
  ` + catalog.Inspector + ` --config "$CONFIG" \
    --server "$NAME" --method tools/list </dev/null >"tools/$NAME.json"
done`

	messages = `INIT='{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"tare","version":"1"}}}'
READY='{"jsonrpc":"2.0","method":"notifications/initialized"}'
LIST='{"jsonrpc":"2.0","id":2,"method":"tools/list"}'
`
	byPipe = messages + `{ echo "$INIT"; sleep 3; echo "$READY"; echo "$LIST"; sleep 3; } |
  npx -y @modelcontextprotocol/server-everything`

	byCurl = messages + `URL=http://127.0.0.1:3001/mcp
send() { curl -sS "$URL" -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' "$@"; }
SESSION=$(send -i -d "$INIT" | tr -d '\r' | sed -n 's/^[Mm][Cc][Pp]-[Ss]ession-[Ii][Dd]: *//p')
for MESSAGE in "$READY" "$LIST"; do
  send -H "Mcp-Session-Id: $SESSION" -H 'MCP-Protocol-Version: 2025-06-18' -d "$MESSAGE"
done`
)

func (a *App) help() g.Node {
	way := func(id, title, advice, command string) g.Node {
		return g.Group{h.H3(g.Text(title)), note(advice), snippet("help-"+id, title, command)}
	}
	return a.disclosure("help", false, g.Text("How do I get my tool list?"), func() g.Node {
		return g.Group{
			h.H2(h.Class("unseen"), g.Text("Getting a tool list")),
			para("", "Take the server's command or URL from your client's config, run one of these, and paste what it prints. MCP Inspector needs Node 22.19 or later, and can take a minute to exit."),
			way("command", "A server started by a command", "Put your server's command after --cli.",
				catalog.Inspector+" npx -y @modelcontextprotocol/server-everything --method tools/list"),
			way("url", "A server at a URL", "Add --header 'Authorization: Bearer …' if it takes a token.",
				catalog.Inspector+" http://127.0.0.1:3001/mcp --transport http --method tools/list"),
			way("oauth", "A server behind OAuth", "mcp-remote opens your browser to sign in, and keeps the token in ~/.mcp-auth. If the first run times out while you sign in, run it again.",
				catalog.Inspector+" npx -y mcp-remote https://example.com/mcp --method tools/list"),
			way("named", "One server of a config", "", catalog.Inspector+" --config mcp.json --server NAME --method tools/list"),
			way("all", "Every server of a config", "This saves tools/NAME.json for each. Choose them all here at once.", everyServer),
			way("pipe", "Without Inspector, by a pipe", "This also gives the server's name and instructions, but only the first page.", byPipe),
			way("curl", "Without Inspector, by curl", "This gives only the first page.", byCurl),
			h.H3(g.Text("Where each client keeps its config")),
			h.Table(columns("Client", "File"), h.TBody(g.Map(client.All, func(c client.Client) g.Node { return h.Tr(rowName(g.Text(c.Name)), cell("", c.Config)) }))),
		}
	})
}
