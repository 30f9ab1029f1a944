// Retrylint finds retry and deadline mistakes in Go code. Run retrylint -help for its usage.
package main

import "github.com/retrylint/retrylint/internal/cli"

func main() {
	cli.Main()
}
