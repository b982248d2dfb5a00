package main

import (
	"net/http"
	"regexp"

	"github.com/dlclark/regexp2"
)

var backtracking = regexp2.MustCompile(`^(\w+\s?)+$`, 0)
var linear = regexp.MustCompile(`^(\w+\s?)+$`)

func check(w http.ResponseWriter, r *http.Request) {
	backtracking.MatchString(r.FormValue("name")) // finds: catastrophic-regex
	linear.MatchString(r.FormValue("name"))       // safe: catastrophic-regex
}
