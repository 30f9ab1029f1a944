package cgo

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyFlagsThatShapeHeadersReachTheCompiler(t *testing.T) {
	for flags, want := range map[string]string{
		"-DX=1 -UY -I${SRCDIR}/inc -std=c11 -mavx2": "-DX=1 -UY -I/p/inc -std=c11 -mavx2",
		"-x objective-c -isystem /usr/x":            "-x objective-c -isystem /usr/x",
		"-O2 -Wall -Werror":                         "",
		"-fplugin=x.so -B. -wrapper x -specs=x @x":  "",
		"-I @x -I -fplugin=x.so -I@x -mllvm -I":     "",
	} {
		assert.Equal(t, want, strings.Join(harmless(strings.Fields(flags), "/p"), " "))
	}
}
