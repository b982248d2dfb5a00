package main

import (
	"crypto/aes"
	"crypto/des"
	"crypto/rand"
	"crypto/rc4"
	"crypto/rsa"
	"crypto/tls"
)

func ciphers(key []byte) {
	des.NewCipher(key)                 // finds: weak-cipher
	rc4.NewCipher(key)                 // finds: weak-cipher
	aes.NewCipher(key)                 // safe: weak-cipher
	rsa.GenerateKey(rand.Reader, 1024) // finds: weak-cipher
	rsa.GenerateKey(rand.Reader, 3072) // safe: weak-cipher
}

var outdated = &tls.Config{MinVersion: tls.VersionTLS10} // finds: weak-cipher
var current = &tls.Config{MinVersion: tls.VersionTLS12}  // safe: weak-cipher
