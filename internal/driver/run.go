package driver

import (
	"context"
	"errors"
)

func run(context.Context, Request) (Response, error) {
	return Response{}, errors.ErrUnsupported
}
