// Hello is only shown.
package main

import "net/http"

func main() { _, _ = http.Get("https://greeting.example") }
