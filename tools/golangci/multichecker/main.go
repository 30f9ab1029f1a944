// Command multichecker runs the analyzers in the stock driver, which the parity test compares the others with.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/retrylint/retrylint/analyzers"
)

func main() {
	multichecker.Main(analyzers.New(analyzers.Settings{})...)
}
