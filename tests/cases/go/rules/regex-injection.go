package main

import (
	"net/http"
	"regexp"

	"github.com/dlclark/regexp2"
)

func search(w http.ResponseWriter, r *http.Request) {
	pattern := r.FormValue("pattern")
	regexp2.Compile(pattern, 0)                 // finds: regex-injection
	regexp2.Compile(regexp2.Escape(pattern), 0) // safe: regex-injection
	// The standard engine takes linear time.
	regexp.Compile(pattern) // safe: regex-injection
}
