package language

import (
	"context"
	"iter"
	"log"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

func RangeOverFunc(urls iter.Seq2[int, string]) int {
	for i, url := range urls {
		defer log.Print(i)
		if _, err := http.Head(url); err != nil { // want `^httpdeadline: `
			return i
		}
	}
	return -1
}

func RangeOverFuncIsFanOut(ctx context.Context, urls iter.Seq[string]) {
	for url := range urls {
		if web.Get(ctx, url) == nil {
			break
		}
	}
}

func TwoWaysIn(url string, late bool) {
	tries := 0
	if late {
		goto rest
	}
send:
	if tries++; web.Load(url) == nil || tries == 3 {
		return
	}
rest:
	time.Sleep(time.Second) // want `^retryjitter: `
	goto send
}

func AfterIrreducibleLoop(url string, n int) {
	if n%2 == 0 {
		goto even
	}
odd:
	n--
even:
	if n /= 2; n > 1 {
		goto odd
	}
	http.Get(url) // want `^httpdeadline: `
}

func LabelledContinue(shards []string) {
next:
	for _, shard := range shards {
		for range 3 {
			if web.Load(shard) == nil {
				continue next
			}
			time.Sleep(time.Second) // want `^retryjitter: `
		}
		return
	}
}

var Commands = []struct{ Run func(url string) }{{Run: func(url string) {
	http.Get(url) // want `^httpdeadline: `
}}}

type API struct{ *http.Client }

func MethodValue(url string) {
	head := API{&http.Client{}}.Head
	head(url) // want `^httpdeadline: `
}

func MethodExpression(url string) {
	get := (*http.Client).Get
	get(&http.Client{}, url) // want `^httpdeadline: `
}

func BoundedMethodValue(url string) {
	head := API{web.Client}.Head
	head(url)
}

func Grüße送信(διεύθυνση string) {
	for αριθμός := 0; αριθμός < 3 && web.Load(διεύθυνση) != nil; αριθμός++ {
		time.Sleep(time.Second) // want `^retryjitter: .*Grüße送信`
	}
}
