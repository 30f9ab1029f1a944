// Command lambda cannot hang for ever, since the platform ends it.
package main

import (
	"net/http"

	"github.com/aws/aws-lambda-go/lambda"
)

func main() {
	_, _ = http.Get("https://settings.example")
	lambda.Start(func() {})
}
