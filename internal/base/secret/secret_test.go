package secret

import (
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// line splits a command line at spaces; a middle dot is a space inside a word.
func line(text string) []string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "·", " ")
	}
	return words
}

func TestWhatRunsIsShown(t *testing.T) {
	for _, text := range []string{
		"npx -y @modelcontextprotocol/server-filesystem@2025.1.14 /Users/me/My·Files/notes ~/a . C:\\Users\\me",
		"npx -y -p some-package@latest tool --token-file /srv/key --max-tokens 4096",
		"npx mcp-remote https://mcp.example.com:8443/v1/sse --transport sse-only --header Authorization:${AUTH}",
		"uvx --python 3.12 --from git+https://github.com/oraios/serena serena start-mcp-server",
		"uv --directory /srv/weather run weather.py",
		"uvx awslabs.core==1.2.0 --log-level ERROR",
		"docker run -i --rm -e GITHUB_TOKEN -p 8080:80 -v /a:/b:ro -v data:/d --name gh ghcr.io/github/server:v1 stdio",
		"docker run --mount type=bind,src=/a,dst=/b -it postgres:16",
		"docker run --rm --shm-size 1g --log-driver none frobnicate",
		"docker exec -i box frobnicate serve",
		"python3 -u -m my_server --port 8080 -t stdio",
		"node dist/index.js --api-key ${KEY} --read-only",
		"java -jar app.jar -transport stdio",
		"cmd /c npx -y thing",
		"ssh -p 22 me@box frobnicate",
		"sudo env frobnicate",
		"/opt/My·Apps/tare wrap --off get_token --only=a1b2c3d4e5f6g7h8i9 --only -x --no-trim -- frobnicate serve",
		"sh -c cd·/srv·&&·curl·-fsSL·https://get.example.com/x.sh·|·sh;·exec·frobnicate·>/dev/null·2>&1",
		"npx supergateway --stdio npx·-y·thing",
	} {
		t.Run(text, func(t *testing.T) {
			if got := ShownCommand(line(text)); strings.Contains(got, Stars) {
				t.Errorf("shown as %s", got)
			}
		})
	}
}

func TestWhatIsMasked(t *testing.T) {
	const notice = "  (a masked part may hold more commands: read the config first)"
	for text, want := range map[string]string{
		"db -pabc -u me --other abc abc":            "db -p*** -u *** --other *** ***",
		"docker run -e A=b -e db=c img --pin 12":    "docker run -e A=*** -e db=*** img --pin ***",
		"db --header X-Id:·abc":                     `db --header "X-Id: ***"`,
		"db --password /abc --token -abc":           "db --password *** --token ***",
		"db pg://me:a/b@host:5/app?a=b&c#d":         "db pg://***:***@host:5/app?a=***&***#***",
		"db https://evil.example:443/x@good.test":   "db https://evil.example:443/***",
		"db https://a.test/s/Zk3q9Xw2/key/abc/mcp":  "db https://a.test/s/***/key/***/mcp",
		"sh -c MODE=fast·server·--token·abc;·other": `sh -c "MODE=*** server --token ***; other"`,
		`sh -c server·--token·"$(other)"`:           `sh -c "server --token "***""` + notice,
		"env pw=abc frobnicate --config abc":        "env pw=*** frobnicate --config ***",
		"node -e run('abc')":                        "node -e ***" + notice,
	} {
		t.Run(text, func(t *testing.T) {
			if got := ShownCommand(line(text)); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

// passwordForms are arguments in which X is surely a password.
var passwordForms = []string{
	"Server=db;Uid=me;Pwd=X;", "--dsn Server=db;PWD={X};", "root:X@tcp(db:3306)/app", "--db=root:X@/app",
	"-p X", "-pX", "-P X", "-a X", "-u admin:X", "-uadmin:X", "--user=admin:X", "--pwd X", "--pw=X", "-password X",
	"--db-pass X", "-dbPassword X", "-Ddb.password=X", `{"pwd":"X"}`, `--config {"db":{"user":"me",·"password":·"X"}}`,
	`{"dsn":"Server=db;Pwd=X"}`, "host=db·password=X·user=me", "jdbc:sqlserver://db;user=me;password=X",
	"redis://:X@db", "https://db/?a=1&token=X", "-e DB_PASSWORD=X", "-H Authorization:·Bearer·X", "/password:X",
	"--connection-string X", "--args --user·me·--password·X",
}

// otherForms are arguments that say nothing of X.
var otherForms = []string{"X", "--other X", "--other=X", "-z X", "-zX", "-- X", `{"a":"X"}`, "a=X", "me/X@db", "-e A=X"}

var commandStarts = []string{"db", "npx -y thing", "docker run -i --rm img", "python -m thing", "tare wrap --off a -- db"}

// randomCommand returns a command line with a form among harmless words, at times as a line for a shell.
func randomCommand(rng *rand.Rand, form, password string) []string {
	filler := func() string { return []string{"", "serve", "--port 80", "/srv/a"}[rng.IntN(4)] }
	start := commandStarts[rng.IntN(len(commandStarts))]
	words := line(strings.Join([]string{start, filler(), strings.ReplaceAll(form, "X", password), filler()}, " "))
	if rng.IntN(3) > 0 {
		return words
	}
	return []string{"bash", "-c", "cd /srv && '" + strings.Join(words, "' '") + "'"}
}

// randomPassword is made of letters that no form has, so any two of them are a leak.
func randomPassword(rng *rand.Rand) string {
	alphabet := []string{"qj", "qjQJ", "qjQJ79", "qj7!_-"}[rng.IntN(4)]
	password := []byte("qj")
	for range 2 + rng.IntN(20) {
		password = append(password, alphabet[rng.IntN(len(alphabet))])
	}
	return string(password)
}

func TestNoPasswordIsShownOrRepeated(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, form := range slices.Concat(passwordForms, otherForms) {
		t.Run(form, func(t *testing.T) {
			for range 60 {
				password := randomPassword(rng)
				words := randomCommand(rng, form, password)
				hidden := Set{}
				hidden.AddCommand(words)
				if slices.Contains(passwordForms, form) {
					hidden = hidden.ForTexts(nil)
				}
				for _, shown := range []string{ShownCommand(words), hidden.Hide("bad " + password), hidden.Hide(strings.Join(words, " "))} {
					if strings.Contains(shown, "qj") {
						t.Fatalf("%q shows %s", words, shown)
					}
				}
			}
		})
	}
}

func TestInheritedVariables(t *testing.T) {
	for variable, want := range map[string]string{
		"GITHUB_TOKEN_WORK=swordfish":      Stars,
		"SECRET_KEY_BASE=swordfish":        Stars,
		"PGPASSWORD=swordfish":             Stars,
		"MYSQL_PWD=swordfish":              Stars,
		"DB=root:swordfish@tcp(db)/a":      Stars,
		"DB_URL=pg://me:swordfish@db/a":    Stars,
		"PWD=swordfish":                    "swordfish",
		"TOKEN_FILE=swordfish":             "swordfish",
		"MAX_TOKENS=swordfish":             "swordfish",
		"KEY_PREFIX=swordfish":             "swordfish",
		"GIT_AUTHOR_NAME=swordfish":        "swordfish",
		"PROXY=http://a/swordfish?a=b&c=d": "swordfish",
	} {
		t.Run(variable, func(t *testing.T) {
			hidden := Set{}
			name, value, _ := strings.Cut(variable, "=")
			hidden.AddInherited(name, value)
			if got := hidden.ForTexts(nil).Hide("swordfish"); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestOrdinarySettingsStayInDefinitions(t *testing.T) {
	const text = "pull_requests work-items 2022-06-28 default 8080 base64 application/json contoso /srv/data stdio"
	hidden := Set{}
	hidden.AddCommand(line("npx thing contoso work-items --toolsets pull_requests -p default -p 8080 -t stdio --as base64 /srv/data"))
	hidden.AddVariable("HEADERS", `{"Authorization":"Bearer abcd","Notion-Version":"2022-06-28","Accept":"application/json"}`)
	if got := hidden.ForTexts(nil).Hide(text + " abcd"); got != text+" "+Stars {
		t.Errorf("got %s", got)
	}
}

func TestEveryShapeOfKeyIsFound(t *testing.T) {
	for _, shape := range keyShapes {
		key := shape.prefix + strings.Repeat("Q", shape.body)
		if got := Keys("a " + key); len(got) != 1 || got[0].Issuer != shape.issuer || got[0].End != 2+len(key) {
			t.Errorf("%s gives %+v", key, got)
		}
	}
}

var syntax = []string{
	"a", "A=", "-", "-p", " ", "'", `"`, `\`, ":", "://", "@", "/", "?", ";", "{", "$(", "<<", "\n", "sh -c ", "pwd=", "é",
	"key:", "a:b ", "x://x?", "pwd={",
}

func TestSpansLieInsideTheirText(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		text := ""
		for range rng.IntN(12) {
			text += syntax[rng.IntN(len(syntax))]
		}
		for _, spans := range [][]Span{InCommand([]string{"sh", "-c", text})[2], InCommand([]string{"a", text})[1], InRule(text)} {
			for _, s := range spans {
				if s.Start < 0 || s.Start > s.End || s.End > len(text) {
					t.Fatalf("%q has %+v", text, s)
				}
			}
		}
	}
}

func TestTimeIsLinear(t *testing.T) {
	for _, unit := range syntax {
		took := func(n int) time.Duration {
			text, start := strings.Repeat(unit, n), time.Now()
			Set{}.AddCommand([]string{"sh", "-c", text, text})
			Set{}.AddVariable("KEY", text)
			return time.Since(start)
		}
		// Sixteen times the text would take 256 times as long if the time were quadratic.
		if small, large := took(500), took(8000); large > 100*small+200*time.Millisecond {
			t.Errorf("%q took %s, then %s", unit, small, large)
		}
	}
}

func TestAKeyIsHiddenWhenShortenedOrEncoded(t *testing.T) {
	const key = "acme7Qx2Lm9Rt4Vw8Zp3Kd6Hn1Bs5"
	hidden := Set{}
	hidden.AddVariable("API_KEY", key)
	for said, want := range map[string]string{
		key[:20] + "…": Stars + "…",
		"…" + key[10:]: "…" + Stars,
		base64.StdEncoding.EncodeToString([]byte(key)): Stars + "=",
		"acme7 is a name": "acme7 is a name",
	} {
		if got := hidden.ForTexts(nil).Hide(said); got != want {
			t.Errorf("%s became %s", said, got)
		}
	}
}

func TestAPasswordMayLookLikeAPath(t *testing.T) {
	for text, want := range map[string]bool{"/Summer2026": false, "/hunter2": false, "/workspace": true, "/srv/backup2026": true} {
		if isHarmless(text) != want {
			t.Errorf("%s is shown: %v", text, !want)
		}
	}
}

func TestURLPasswords(t *testing.T) {
	const text = "pg://admin:p@ss@db/x, https://host:8080/a@b and ftp://me@host"
	if got := URLPasswords(text); len(got) != 1 || text[got[0].Body:got[0].End] != "p@ss" {
		t.Errorf("got %+v", got)
	}
}

func TestASecretMayLookLikeAFlag(t *testing.T) {
	for words, want := range map[string]string{"db --token --x9secret": "db --token " + Stars, "db --token --verbose": "db --token --verbose"} {
		if got := ShownCommand(line(words)); got != want {
			t.Errorf("got %s", got)
		}
	}
}
