package main

import (
	secure "crypto/rand"
	"fmt"
	"math/rand"
	"strconv"
	"time"
)

func resetToken() string {
	return strconv.Itoa(rand.Int()) // finds: predictable-value
}

func sessionToken() string {
	return secure.Text() // safe: predictable-value
}

func pause() {
	time.Sleep(time.Duration(rand.Intn(100)) * time.Millisecond) // safe: predictable-value
}

func invite() string {
	token := fmt.Sprintf("%d", time.Now().UnixNano()) // finds: predictable-value
	return token
}
