// Package checkout wires the payments client into a service.
package checkout

import (
	"context"
	"errors"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/services/payments"
)

type Charger interface {
	Charge(ctx context.Context, cents int, options ...payments.CallOption) error
}

type Service struct{ charger Charger }

func NewService(baseURL string) *Service {
	return &Service{charger: payments.New(payments.Config{BaseURL: baseURL, MinDelay: time.Second, MaxDelay: time.Minute})}
}

func (s *Service) Order(ctx context.Context, order string, cents int) error {
	return s.charger.Charge(ctx, cents, payments.WithKey(order))
}

func (s *Service) OrderAndInsist(ctx context.Context, order string, cents int) error {
	return pace.Retry(ctx, 4, func() error { return s.Order(ctx, order, cents) }) // want `^retrystorm: .*4 x 3 = 12` `^retrypermanent: `
}

func (s *Service) OrderWithKeyOfEachRound(ctx context.Context, cents int) error {
	for round := 1; ; round++ {
		err := s.charger.Charge(ctx, cents) // want `^retrystorm: .*2 x 3 = 6` `^idempotencykey: .*new Idempotency-Key`
		if _, answered := errors.AsType[*payments.APIError](err); err == nil || answered || round == 2 || pace.Wait(ctx, round) != nil {
			return err
		}
	}
}
