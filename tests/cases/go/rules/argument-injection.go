package main

import (
	"net/http"
	"os/exec"
	"strings"
)

func clone(w http.ResponseWriter, r *http.Request) {
	origin := r.FormValue("origin")
	exec.Command("git", "clone", origin).Run()       // finds: argument-injection
	exec.Command("git", "clone", "--", origin).Run() // safe: argument-injection
	if strings.HasPrefix(origin, "-") {
		return
	}
	exec.Command("git", "clone", origin).Run() // safe: argument-injection
}
