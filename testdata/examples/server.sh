# A stand-in MCP server for the manual: `sh server.sh NAME.json` lists the tools
# of that file over stdio, and can do nothing else.
name=$(basename "$1" .json)
while read -r message; do
	id=$(printf '%s\n' "$message" | sed -n 's/.*"id": *\([0-9][0-9]*\).*/\1/p')
	[ -n "$id" ] || continue
	case $message in
	*'"initialize"'*)
		about='"serverInfo":{"name":"'$name'","version":"1"}'
		answer='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},'$about'}'
		;;
	*'"tools/list"'*) answer='"result":'$(tr -d '\r\n' <"$1") ;;
	*) answer='"error":{"code":-32601,"message":"this server only lists its tools"}' ;;
	esac
	printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$answer"
done
