package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAValueOutlivesTheCacheThatStoredIt(t *testing.T) {
	t.Setenv(Variable, filepath.Join(t.TempDir(), "new", "folder"))
	Open().Put(Key{1}, "not UTF-8: \xff")
	var got string
	assert.False(t, Open().Get(Key{2}, &got))
	assert.True(t, Open().Get(Key{1}, &got))
	assert.Equal(t, "not UTF-8: \xff", got)
}

func TestAnotherBuildReadsNothing(t *testing.T) {
	t.Setenv(Variable, t.TempDir())
	Open().Put(Key{1}, "stored")
	other := Open()
	require.NotZero(t, other.program)
	other.program[0]++
	assert.False(t, other.Get(Key{1}, new(string)))
}

func TestTheDefaultFolderIsTheUsers(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv(Variable, "")
	require.NotNil(t, Open())
	base, err := os.UserCacheDir()
	require.NoError(t, err)
	assert.DirExists(t, filepath.Join(base, "retrylint"))
}

func TestACacheThatIsOffOrImpossibleHoldsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("file", nil, 0o600))
	for _, value := range []string{"off", "file"} {
		t.Setenv(Variable, value)
		c := Open()
		c.Put(Key{}, 1)
		c.Trim()
		assert.False(t, c.Get(Key{}, new(int)))
	}
	assert.NoDirExists(t, "off")
}

func TestTrimRemovesOnlyWhatIsUnused(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(Variable, dir)
	c := Open()
	c.Put(Key{1}, "unused")
	c.Put(Key{2}, "used")
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	require.NoError(t, err)
	old := time.Now().AddDate(0, 0, -6)
	for _, path := range paths {
		require.NoError(t, os.Chtimes(path, old, old))
	}
	require.True(t, c.Get(Key{2}, new(string)))
	c.Trim()
	assert.False(t, c.Get(Key{1}, new(string)))
	assert.True(t, c.Get(Key{2}, new(string)))
}

func TestPartsOfAHashDoNotRunTogether(t *testing.T) {
	keys := map[Key]bool{}
	for _, h := range []*Hash{
		new(Hash).Text("ab"), new(Hash).Text("a", "b"), new(Hash).Text("a").Text("b"), new(Hash).Text("ab", ""),
		new(Hash), new(Hash).Text(), new(Hash).Keys(),
	} {
		keys[h.Key()] = true
	}
	assert.Len(t, keys, 7)
}

func TestFilesNoticesAChangeBetweenReadings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.go")
	var files Files
	for i, text := range []string{"one", "one", "two"} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, _, err := files.Read(path)
		require.NoError(t, err)
		assert.Equal(t, i == 2, files.Changed())
	}
}
