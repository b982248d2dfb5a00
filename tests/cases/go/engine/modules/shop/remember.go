package main

func remember(name string) {
	latest = name
}
