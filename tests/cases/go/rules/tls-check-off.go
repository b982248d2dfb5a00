package main

import (
	"crypto/tls"
	"net/http"

	"golang.org/x/crypto/ssh"
)

func careless() *http.Transport {
	return &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}} // finds: tls-check-off
}

func careful() *http.Transport {
	return &http.Transport{TLSClientConfig: &tls.Config{ServerName: "example.org"}} // safe: tls-check-off
}

func onRequest(config *tls.Config, insecure bool) {
	if insecure {
		config.InsecureSkipVerify = true // safe: tls-check-off
	}
}

var anyHost = ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey()} // finds: tls-check-off
