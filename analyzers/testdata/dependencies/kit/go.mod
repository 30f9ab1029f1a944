module example.com/kit

go 1.27.0
