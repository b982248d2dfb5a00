BROKER = "amqp://worker:t9Lm-42xq@queue.internal/jobs"  # finds: hardcoded-credential
MIRROR = "amqp://queue.internal/jobs"  # safe: hardcoded-credential
