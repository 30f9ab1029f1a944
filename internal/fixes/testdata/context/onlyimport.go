package context

import stdcontext "context"

func onlyImport(s stream) {
	call(stdcontext.Background())
}
