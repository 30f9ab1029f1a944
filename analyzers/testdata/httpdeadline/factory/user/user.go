// Package user is told once where the cure lies.
package user

import "example.com/fixtures/httpdeadline/factory"

func Prices(direct bool) {
	factory.New(direct).Get("https://shop.example/prices") // want `^httpdeadline: .*the client that factory.New makes`
}

func Stock(direct bool) { factory.New(direct).Get("https://shop.example/stock") }
