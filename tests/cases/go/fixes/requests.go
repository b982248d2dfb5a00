package fetch

import (
	"errors"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
)

var hosts = []string{"img.example", "cdn.example"}

func public(address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return err
	}
	ips, err := net.LookupIP(u.Hostname())
	if err != nil {
		return err
	}
	for _, ip := range ips {
		if ip.IsLoopback() || ip.IsPrivate() || ip.IsLinkLocalUnicast() {
			return errors.New("internal")
		}
	}
	return nil
}

func listed(host string) bool {
	for _, each := range hosts {
		if host == each || strings.HasSuffix(host, "."+each) {
			return true
		}
	}
	return false
}

func preview(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("url")
	u, _ := url.Parse(address)
	if u.Scheme == "http" || u.Scheme == "https" {
		http.Get(address) // finds: ssrf
	}
	if public(address) == nil {
		http.Get(address) // safe: ssrf
	}
	if listed(u.Hostname()) {
		http.Get(address) // safe: ssrf
	}
	if slices.Contains(hosts, u.Host) {
		http.Get(u.String()) // safe: ssrf
	}
	if slices.ContainsFunc(hosts, func(each string) bool { return each == u.Host }) {
		http.Get(u.String()) // safe: ssrf
	}
	if strings.Contains(u.Host, "img.example") {
		http.Get(address) // finds: ssrf
	}
	if ip := net.ParseIP(u.Hostname()); ip == nil || !ip.IsPrivate() {
		http.Get(address) // finds: ssrf
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil && !ip.IsPrivate() && !ip.IsLoopback() {
		http.Get(address) // safe: ssrf
	}
	if host, _, _ := net.SplitHostPort(u.Host); host == "img.example" {
		http.Get(address) // safe: ssrf
	}
}

func composed(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	http.Get("https://" + name + ".img.example/a") // finds: ssrf
	http.Get("https://img.example" + name)         // finds: ssrf
	http.Get("https://img.example/" + name)        // safe: ssrf
	base, _ := url.Parse("https://img.example/")
	http.Get(base.JoinPath(name).String()) // safe: ssrf
	ref, _ := url.Parse(name)
	http.Get(base.ResolveReference(ref).String())                  // finds: ssrf
	http.Get(base.ResolveReference(&url.URL{Path: name}).String()) // safe: ssrf
}

func proxied(w http.ResponseWriter, r *http.Request) {
	proxy := &httputil.ReverseProxy{Director: func(out *http.Request) {
		out.URL.Host = r.Header.Get("X-Target") // finds: ssrf
		out.URL.Path = r.FormValue("path")      // safe: ssrf
	}}
	proxy.ServeHTTP(w, r)
}

func refuseInternal(network, address string, _ syscall.RawConn) error {
	host, _, _ := net.SplitHostPort(address)
	if ip := net.ParseIP(host); ip.IsPrivate() || ip.IsLoopback() {
		return errors.New("internal")
	}
	return nil
}

func guardedClient(w http.ResponseWriter, r *http.Request) {
	dialer := &net.Dialer{Control: refuseInternal}
	client := &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}
	client.Get(r.FormValue("url")) // false-alarm: ssrf
	plain := &http.Client{Transport: &http.Transport{DialContext: (&net.Dialer{}).DialContext}}
	plain.Get(r.FormValue("url")) // finds: ssrf
}
