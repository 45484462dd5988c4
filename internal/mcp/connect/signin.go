package connect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"tare/internal/config"
)

// maySignIn reports whether a 401 calls for a sign-in. It does not if the
// request already carried a key: that key is wrong.
func (c *caller) maySignIn(request *http.Request) bool {
	if c.visit.target.OAuth.Off || c.isSocket {
		return false
	}
	for name := range c.visit.target.Headers {
		if strings.EqualFold(name, "Authorization") {
			return false
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.visit.options.SignIn != nil && c.token == "" && c.origin.User == nil && c.isOrigin(request.URL)
}

// signInAndRetry gets a token and repeats the request. The SDK would do that
// itself for Streamable HTTP, but not for SSE.
func (c *caller) signInAndRetry(request *http.Request, challenge *http.Response) (*http.Response, error) {
	token, err := c.signIn(challenge)
	if err != nil {
		c.visit.abort(err)
		return nil, err
	}
	c.mu.Lock()
	c.token = token
	c.mu.Unlock()
	c.visit.mu.Lock()
	c.visit.secrets.AddCredential(token)
	c.visit.mu.Unlock()

	retry := request.Clone(request.Context())
	if request.GetBody != nil {
		retry.Body, err = request.GetBody()
		if err != nil {
			return nil, err
		}
	}
	return c.send(retry)
}

// signIn runs the SDK's OAuth flow, and closes the challenge's body.
func (c *caller) signIn(challenge *http.Response) (token string, err error) {
	defer challenge.Body.Close()
	oauth := c.visit.target.OAuth
	if oauth.Problem != nil {
		return "", oauth.Problem
	}
	back, err := c.visit.listen(c.lasts)
	if err != nil {
		return "", err
	}
	defer back.close()

	hasClient := oauth.ClientID != ""
	flow := flowFor(oauth, back.address)
	flow.AuthorizationCodeFetcher = func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
		hasClient = true
		return c.visit.awaitCode(ctx, back, args.URL)
	}
	token, err = c.authorize(flow, challenge)
	switch {
	case err == nil:
		return token, nil
	case !hasClient:
		return "", fmt.Errorf("it answered HTTP 401, and Tare could not register for a sign-in; %s (%w)", whatToAdd(oauth), err)
	case oauth.ClientID != "":
		return "", fmt.Errorf("signing in failed; check the OAuth client in its entry, and its secret if it has one (%w)", err)
	}
	return "", fmt.Errorf("it answered HTTP 401 and signing in failed (%w); it may need a key in its entry", err)
}

func whatToAdd(oauth config.OAuth) string {
	if oauth.IDKey == "" {
		return "it may need a key in the headers of a config's entry"
	}
	return "add the id of a client that is registered there to its entry, as " + oauth.IDKey +
		", or it may need a key in its headers"
}

// flowFor uses the entry's client if it has one, and dynamic registration otherwise.
// Tare publishes no client metadata document, which the protocol puts between the two.
// The endpoints come from the server's metadata: an entry's authServerMetadataUrl,
// authorizationUrl and tokenUrl are not read.
func flowFor(oauth config.OAuth, redirect string) *auth.AuthorizationCodeHandlerConfig {
	flow := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL:           redirect,
		AcceptUnadvertisedIss: true, // it must still be the right issuer
	}
	if len(oauth.Scopes) > 0 {
		flow.ScopeFilter = func([]string) []string { return oauth.Scopes }
	}
	if oauth.ClientID == "" {
		flow.DynamicClientRegistrationConfig = &auth.DynamicClientRegistrationConfig{
			Metadata: &oauthex.ClientRegistrationMetadata{
				ClientName:              "Tare",
				RedirectURIs:            []string{redirect},
				GrantTypes:              []string{"authorization_code"},
				ResponseTypes:           []string{"code"},
				TokenEndpointAuthMethod: "none",
			},
		}
		return flow
	}
	flow.PreregisteredClient = &oauthex.ClientCredentials{ClientID: oauth.ClientID}
	if oauth.ClientSecret != "" {
		flow.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: oauth.ClientSecret}
	}
	return flow
}

func (c *caller) authorize(flow *auth.AuthorizationCodeHandlerConfig, challenge *http.Response) (token string, err error) {
	handler, err := auth.NewAuthorizationCodeHandler(flow)
	if err != nil {
		return "", err
	}
	// The server's address becomes part of the link that the user is shown.
	resource := &http.Request{URL: withoutCredentials(c.origin)}
	if err := handler.Authorize(c.lasts, resource, challenge); err != nil {
		return "", err
	}
	source, err := handler.TokenSource(c.lasts)
	if err != nil {
		return "", err
	}
	granted, err := source.Token()
	if err != nil {
		return "", err
	}
	return granted.AccessToken, nil
}

// awaitCode sends the user to the link, and waits for the browser to come back
// to the listener. The server's own time does not run meanwhile.
func (v *visit) awaitCode(ctx context.Context, listener net.Listener, link string) (*auth.AuthorizationResult, error) {
	parsed, err := url.Parse(link)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return nil, errors.New("its sign-in page is not a web address")
	}
	answers := make(chan url.Values, 1)
	server := &http.Server{Handler: receiveCode(parsed.Query().Get("state"), answers), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it returns when it is closed
	defer server.Close()

	v.deadline.Stop()
	defer v.deadline.Reset(v.options.Timeout)
	v.reporting.Lock()
	v.options.SignIn(v.target.Name, link, v.target.secrets().ForTexts(nil).Hide(link))
	v.reporting.Unlock()

	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-time.After(v.options.SignInTime):
		err := fmt.Errorf("it needs a sign-in, and nobody signed in within %s", v.options.SignInTime)
		v.abort(err)
		return nil, err
	case answer := <-answers:
		if answer.Get("code") == "" {
			err := fmt.Errorf("the sign-in was refused (%s)", answer.Get("error"))
			v.abort(err)
			return nil, err
		}
		return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
	}
}

// receiveCode passes on the query of the first request that has the right state.
func receiveCode(state string, answers chan<- url.Values) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		if query.Get("state") != state {
			http.NotFound(w, r)
			return
		}
		// The whole page must be out before the answer lets the listener close.
		const page = "You can close this tab and go back to Tare.\n"
		w.Header().Set("Content-Length", fmt.Sprint(len(page)))
		_, _ = io.WriteString(w, page)
		_ = http.NewResponseController(w).Flush()
		select {
		case answers <- query:
		default:
		}
	}
}
