// Package static holds the page's shell, stylesheet and scripts.
package static

import "embed"

// Files are the sources that package web puts into one page.
//
//go:embed index.html *.css *.js
var Files embed.FS
