package main

import (
	"net"
	"net/http"
	"os/exec"
	"strings"
)

func ping(w http.ResponseWriter, r *http.Request) {
	host := r.FormValue("host")
	exec.Command("sh", "-c", "ping -c 1 "+host).Run()                       // finds: command-injection
	exec.CommandContext(r.Context(), "/bin/bash", "-c", "ping "+host).Run() // finds: command-injection
	exec.Command("ping", "-c", "1", "--", host).Run()                       // safe: command-injection
}

func pingAddress(w http.ResponseWriter, r *http.Request) {
	host := r.FormValue("host")
	if net.ParseIP(host) == nil {
		return
	}
	exec.Command("sh", "-c", "ping -c 1 "+host).Run() // safe: command-injection
}

func run(w http.ResponseWriter, r *http.Request) {
	words := strings.Fields(r.FormValue("line"))
	exec.Command(words[0], words[1:]...).Run() // finds: command-injection
}

func spread(w http.ResponseWriter, r *http.Request) {
	arguments := []string{"-c"}
	arguments = append(arguments, "du "+r.FormValue("folder"))
	exec.Command("sh", arguments...).Run() // finds: command-injection
}

func inLoginShell(line string) {
	exec.Command("bash", "-lc", line).Run() // finds: command-injection
}

func runLine(w http.ResponseWriter, r *http.Request) {
	inLoginShell(r.URL.Query().Get("line"))
}
