package config

import (
	"cmp"
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/secret"
)

// Access is how a client gets in to its servers. Any part may be empty.
type Access struct {
	Greeting Greeting
	OAuth    OAuthKeys
	Helper   HelperKeys
}

// Greeting is how a client opens a session. Some servers list other tools for another.
// Each is from a run of the version in docs/clients.md, except that VS Code's capabilities
// are from its documentation. The zero Greeting follows the protocol's advice.
type Greeting struct {
	// InitializesFirst is set if it does not open with server/discover.
	InitializesFirst bool
	// Roots, Elicitation and Sampling are the capabilities that it offers.
	Roots, Elicitation, Sampling bool
}

// OAuthKeys say where an entry names a registered OAuth client.
type OAuthKeys struct {
	// Table is the object that holds the other keys.
	Table                  string
	ClientID, ClientSecret string
	// Scopes is a list, or one string of words.
	Scopes string
	// Redirect is the whole address to which the browser comes back, and Port its port.
	Redirect, Port string
	// UsualRedirect is that address if the entry gives none. Port 0 is any that is free.
	UsualRedirect string
}

// UsualOAuth returns the keys that most clients share, for one with this redirect address.
func UsualOAuth(redirect string) OAuthKeys {
	return OAuthKeys{
		Table: "oauth", ClientID: "clientId", ClientSecret: "clientSecret", Scopes: "scopes",
		Redirect: "redirectUri", Port: "callbackPort", UsualRedirect: redirect,
	}
}

// HelperKeys say where an entry names a command that prints its headers.
type HelperKeys struct {
	Command string
	// NameVariable and URLVariable are the variables that tell it the server.
	NameVariable, URLVariable string
}

// OAuth is how to sign in to a server. With the zero OAuth, Tare registers itself.
type OAuth struct {
	// Off is set if the entry forbids a sign-in.
	Off                    bool
	ClientID, ClientSecret string
	Scopes                 []string
	// Redirect is the address on this computer to which the browser must come back,
	// or nil for any.
	Redirect *url.URL
	// IDKey tells the user where in the entry a client id goes, if anywhere.
	IDKey string
	// Problem says why a sign-in cannot work, should the server ask for one.
	Problem error
}

// Helper is a command that prints a server's headers as a JSON object.
type Helper struct {
	// Line is for a shell, and Shown is the same with secrets masked.
	Line, Shown string
	// Env is its whole environment as NAME=value, and Dir its folder.
	Env []string
	Dir string
}

func (k OAuthKeys) read(s Server, x *expander) OAuth {
	if k.Table == "" {
		return OAuth{}
	}
	text := func(key string) string { return x.expand(s.Get(k.Table, key).Str()) }
	o := OAuth{
		Off:      s.Get(k.Table).False(),
		ClientID: text(k.ClientID), ClientSecret: text(k.ClientSecret),
		Scopes: strings.Fields(text(k.Scopes)),
		IDKey:  k.Table + "." + k.ClientID,
	}
	for _, scope := range s.Get(k.Table, k.Scopes).Strings() {
		o.Scopes = append(o.Scopes, x.expand(scope))
	}
	// Only a registered client is bound to an address.
	if o.ClientID != "" {
		port := x.expand(s.pairs(k.Table)[k.Port])
		o.Redirect, o.Problem = k.redirect(text(k.Redirect), port)
	}
	return o
}

// redirect returns the address that an entry gives, or else the usual one with the entry's port.
func (k OAuthKeys) redirect(given, port string) (*url.URL, error) {
	address, err := url.Parse(cmp.Or(given, k.UsualRedirect))
	if err != nil || address.Scheme != "http" || !isLoopback(address.Hostname()) {
		return nil, errors.New("its " + k.Table + "." + k.Redirect + " must be an http address on this computer, " +
			"such as http://localhost:7777/callback, for Tare to sign in")
	}
	if given != "" || port == "" {
		return address, nil
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, errors.New("its " + k.Table + "." + k.Port + " is not a port number")
	}
	address.Host = strings.TrimSuffix(address.Host, ":"+address.Port()) + ":" + port
	return address, nil
}

// helper returns nil if the entry of a server at an address has none.
func (d *Dialect) helper(s Server, address string, x *expander) *Helper {
	keys := d.Access.Helper
	if s.Get(keys.Command) == nil {
		return nil
	}
	line := s.Get(keys.Command).Str()
	if strings.TrimSpace(line) == "" {
		x.problem = errors.New("its " + keys.Command + " must be a command, given as one string")
		return nil
	}
	h := &Helper{Line: x.expand(line), Env: d.environment(Server{}, x), Dir: x.env.Project}
	x.noteShellVariables(line)
	x.secrets.AddCommand([]string{"sh", "-c", h.Line})
	h.Shown = display.Line(strings.TrimPrefix(secret.ShownCommand([]string{"sh", "-c", line}), "sh -c "))
	if keys.NameVariable != "" {
		h.Env = append(h.Env, keys.NameVariable+"="+s.Name, keys.URLVariable+"="+address)
		x.unset = slices.DeleteFunc(x.unset, func(name string) bool {
			return name == keys.NameVariable || name == keys.URLVariable
		})
	}
	return h
}

// isLoopback does without package net, which the page would have to link.
func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host) // the zero address is no loopback
	return host == "localhost" || ip.IsLoopback()
}
