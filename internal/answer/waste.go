package answer

import "tare/internal/trim"

// NewFix returns the fix for an entry of a waste list, or "" if it is that of the entry above.
func NewFix(list []trim.Waste, at int) string {
	if at > 0 && list[at-1].Fix() == list[at].Fix() {
		return ""
	}
	return list[at].Fix()
}
