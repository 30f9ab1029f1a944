package analyzers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// repeat joins a piece of code for each number below n.
func repeat(n int, piece func(i int) string) string {
	var code strings.Builder
	for i := range n {
		code.WriteString(piece(i) + "\n")
	}
	return code.String()
}

const sendOnce = `func send(ctx context.Context, url string) error {
	req, _ := http.NewRequestWithContext(ctx, "GET", url, nil)
	_, err := http.DefaultClient.Do(req)
	return err
}
`

// callGraph returns functions that pass a context with a deadline to their callees. The last one sends a request.
func callGraph(n int, callees func(i int) []int) string {
	return sendOnce + fmt.Sprintf(`func Start(url string) error {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		return f0(ctx, url, 9)
	}
	func f%d(ctx context.Context, url string, _ int) error { return send(ctx, url) }
	`, n) + repeat(n, func(i int) string {
		code := fmt.Sprintf("func f%d(ctx context.Context, url string, depth int) error {\nif depth == 0 { return nil }\n", i)
		for _, callee := range callees(i) {
			code += fmt.Sprintf("if err := f%d(ctx, url, depth-1); err != nil { return err }\n", min(callee, n))
		}
		return code + "return nil }"
	})
}

// TestLargeCodeHidesNoFindingAndInventsNone sets one plain mistake beside correct code that exhausts each limit.
func TestLargeCodeHidesNoFindingAndInventsNone(t *testing.T) {
	const size, layers = 1000, 40
	correct := map[string]string{
		"branches": sendOnce + "func Tuned(on []bool, url string) error {\nlimit := time.Second\n" +
			repeat(size, func(i int) string { return fmt.Sprintf("if on[%d] { limit += %d * time.Millisecond }", i, i+1) }) +
			"ctx, cancel := context.WithTimeout(context.Background(), limit)\ndefer cancel()\nreturn send(ctx, url) }",
		"loops": "func Insist(addr string) {\n" + repeat(size/4, func(int) string {
			return `for range 3 { if _, err := net.Dial("tcp", addr); err == nil { break }; time.Sleep(rand.N(time.Second)) }`
		}) + "}",
		"nested": sendOnce + "func Nested(ctx context.Context, urls []string) {\n" +
			strings.Repeat("for _, url := range urls {\n_ = send(ctx, url)\n", layers) + strings.Repeat("}\n", layers) + "}",
		// The survey follows the call once, and a probe runs out of steps on its second pass.
		"passes": "func Total(addr string, n int) int {\nfor range 3 {\nif _, err := net.Dial(\"tcp\", addr); err == nil { break }\n" +
			strings.Repeat("n = n*3 + 1\n", 9*size) + "time.Sleep(rand.N(time.Second)) }\nreturn n }",
		"chain":   callGraph(size, func(i int) []int { return []int{i + 1} }),
		"diamond": callGraph(size, func(i int) []int { return []int{i/2*2 + 2, i/2*2 + 3} }),
		"cycle":   callGraph(size, func(i int) []int { return []int{(i + 1) % size, size} }),
	}
	const call = "func Call(ctx context.Context, url string) error { return %s(ctx, url) }\n"
	correct["packages"] = fmt.Sprintf(call, "layer0.Call")
	imports := []string{"context", "math/rand/v2", "net", "net/http", "time", "example.com/app/packages/layer0"}
	files := map[string]string{}
	for i := range layers {
		pkg, next := fmt.Sprint("layer", i), fmt.Sprint("layer", i+1)
		code := fmt.Sprintf(call, next+".Call")
		if i == layers-1 {
			code = sendOnce + fmt.Sprintf(call, "send")
		}
		files["packages/"+pkg+"/code.go"] = source(pkg, code, "context", "net/http", "example.com/app/packages/"+next)
	}
	for folder, code := range correct {
		files[folder+"/code.go"] = source(folder, code+"\nfunc Mistake(url string) { _, _ = http.Get(url) }", imports...)
	}
	found := analyse(t, writeModule(t, files), "./...")
	for folder := range correct {
		assert.Equal(t, map[string]int{"httpdeadline": 1}, countByRule(found[folder]), folder)
	}
}
