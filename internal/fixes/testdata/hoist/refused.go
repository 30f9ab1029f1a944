package hoist

func noRetry() error { return post(newKey()) }

func itemsInsideARetry(orders []string) {
	for range 3 {
		for range orders {
			if post(newKey()) == nil {
				break
			}
		}
	}
}

func indexedItems(orders []string) {
	for i := 0; i < len(orders); i++ {
		if post(orders[i]+newKey()) == nil {
			return
		}
	}
}

func repeatsAfterSuccess(n int) error {
	for range n {
		if err := post(newKey()); err != nil {
			return err
		}
	}
	return nil
}

func consumer(queue chan string) {
	for {
		if post(<-queue+newKey()) == nil {
			return
		}
	}
}

func twoLayers() error {
	return retry(func() error {
		for range 3 {
			if post(newKey()) == nil {
				break
			}
		}
		return nil
	})
}

func dependsOnTheAttempt(round int, prefix *string) {
	for attempt := range 3 {
		round++
		if post(newKeyFor(attempt)+newKeyFor(round)) == nil {
			return
		}
		if prefix != nil {
			post(newKeyFor(*prefix))
		}
	}
}

func mayFail() {
	for range 3 {
		key, _ := newKeyOrError()
		if post(key) == nil {
			return
		}
	}
}

func nameTaken(idempotencyKey string) {
	for range 3 {
		if post(newKey()) == nil {
			return
		}
	}
}

func jumpedOver(skip bool) {
	if skip {
		goto end
	}
	for range 3 {
		if post(newKey()) == nil {
			break
		}
	}
end:
}

func notRetryHelpers() {
	each(func() error { return post(newKey()) })
	retryHook(func() error { return post(newKey()) })
}

func operationForManyOrders(orders []string) {
	operation := func() error { return post(newKey()) }
	for range orders {
		retry(operation)
	}
}
