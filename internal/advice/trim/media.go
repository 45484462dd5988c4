package trim

import (
	"cmp"
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/jsontree"
	"tare/internal/base/phrase"
	"tare/internal/client/transcript"
)

// withoutMedia empties base64 data, whose length is no token cost, and names it
// in r.Media. kind is the type of the nearest block that encloses v.
func (r *Result) withoutMedia(v jsontree.Value, kind string) jsontree.Value {
	if v.Len() == 0 {
		return v
	}
	kind = cmp.Or(v.Get("type").Str(), kind)
	mime := v.First("mimeType", "mime_type", "media_type", "mediaType").Str()
	items := make([]jsontree.Value, v.Len())
	for i, m := range v.Items {
		if data, urlMime := mediaIn(&m, v.Key, kind); data != "" {
			bytes := len(strings.TrimRight(data, "=")) * 3 / 4
			name := display.Line(display.Clip(cmp.Or(mime, urlMime, kind), 60))
			r.Media = append(r.Media, name+" ("+phrase.Count(bytes, "byte")+")")
			if width, height := transcript.ImageSize([]byte(phrase.Prefix(data, 128<<10))); width*height > 0 {
				r.images = append(r.images, image{width: width, height: height})
			}
			m.Text = ""
		}
		items[i] = r.withoutMedia(m, kind)
	}
	v.Items = items
	return v
}

// mediaIn returns the base64 data of a member, in the spellings of MCP,
// Anthropic, Gemini and OpenAI, or "". Only a data URL has its own media type.
func mediaIn(member *jsontree.Value, holder, kind string) (data, mime string) {
	switch {
	case member.Key == "data" && (kind == "image" || kind == "audio" || kind == "base64"),
		member.Key == "data" && (holder == "inlineData" || holder == "inline_data"),
		member.Key == "blob" && kind == "resource":
		return member.Str(), ""
	case (kind == "image_url" || kind == "input_image") && strings.HasPrefix(member.Str(), "data:"):
		mime, data, _ = strings.Cut(strings.TrimPrefix(member.Text, "data:"), ";base64,")
	}
	return data, mime
}
