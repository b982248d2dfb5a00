module example.org/shop

go 1.22

require example.org/kit/v2 v2.0.0

replace example.org/kit/v2 => ../kit
