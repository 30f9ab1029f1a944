package console

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestNotefKeepsUsersTextInert(t *testing.T) {
	var out strings.Builder
	Notef(&out, "bad %s", "a\x1b[2J\n\t::error::b\n")
	assert.Equal(t, "retrylint: bad a\\x1b[2J\n    \\x3a:error::b\n", out.String())
}

func TestProgressShowsOnlyAfterTwoSeconds(t *testing.T) {
	for took, want := range map[time.Duration]string{
		1950 * time.Millisecond: "",
		2050 * time.Millisecond: "\r\x1b[Kretrylint: 3 of 7 packages\r\x1b[K",
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			update, stop := showProgress(&out)
			update(3, 7)
			time.Sleep(took)
			stop()
			assert.Equal(t, want, out.String())
		})
	}
}
