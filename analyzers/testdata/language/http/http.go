// Package http only shares its name with net/http.
package http

func Get(name string) (int, error) { return len(name), nil }
