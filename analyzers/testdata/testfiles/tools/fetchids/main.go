// Command fetchids is a developer's tool.
package main

import "net/http"

func main() { _, _ = http.Get("https://ids.example/usb.ids") }
