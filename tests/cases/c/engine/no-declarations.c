/* Functions cut from a driver: their types, macros and callees are not declared anywhere. */

static int __init sensor_probe(struct platform_device *pdev, const char __user *arg)
{
	struct sensor *sensor = platform_get_drvdata(pdev);
	if (unlikely(!sensor)) {
		dev_err(sensor->dev, "no state\n"); // finds: null-dereference
		return -ENODEV;
	}
	return sensor_start(sensor, SENSOR_FAST | SENSOR_IRQ);
}

static int __init sensor_probe_checked(struct platform_device *pdev, const char __user *arg)
{
	struct sensor *sensor = platform_get_drvdata(pdev);
	if (unlikely(!sensor)) {
		pr_err("no state\n"); // safe: null-dereference
		return -ENODEV;
	}
	return sensor_start(sensor, SENSOR_FAST | SENSOR_IRQ);
}

static int sensor_flush(struct sensor *sensor, struct sample *sample)
{
	int err = sensor_send(sensor, sample->data, sample->len);
	kfree(sample);
	sensor->last_id = sample->id; // finds: use-after-free
	return err;
}

static int sensor_flush_in_order(struct sensor *sensor, struct sample *sample)
{
	int err = sensor_send(sensor, sample->data, sample->len);
	sensor->last_id = sample->id; // safe: use-after-free
	kfree(sample);
	return err;
}

int sensor_reset(struct sensor *sensor)
{
	struct channel *channel;
	mutex_lock(&sensor->lock); // finds: lock-misuse
	if (sensor->state == SENSOR_BUSY) {
		return -EBUSY;
	}
	list_for_each_entry(channel, &sensor->channels, link) {
		channel->count = 0; // safe: uninitialised-use
	}
	mutex_unlock(&sensor->lock);
	return 0;
}
EXPORT_SYMBOL(sensor_reset);

int sensor_reset_unlocking(struct sensor *sensor)
{
	struct channel *channel;
	mutex_lock(&sensor->lock); // safe: lock-misuse
	if (sensor->state == SENSOR_BUSY) {
		mutex_unlock(&sensor->lock);
		return -EBUSY;
	}
	list_for_each_entry(channel, &sensor->channels, link) {
		channel->count = 0; // safe: uninitialised-use
	}
	mutex_unlock(&sensor->lock);
	return 0;
}
EXPORT_SYMBOL(sensor_reset_unlocking);

static void sensor_dump(struct sensor *sensor)
{
	u8 regs[8];
	int i;
	for (i = 0; i <= 8; i++)
		regs[i] = sensor_read(sensor, REG_BASE + i); // finds: stack-overflow
	print_hex_dump_bytes("regs: ", DUMP_PREFIX_NONE, regs, sizeof(regs));
}

static void sensor_dump_in_range(struct sensor *sensor)
{
	u8 regs[8];
	int i;
	for (i = 0; i < 8; i++)
		regs[i] = sensor_read(sensor, REG_BASE + i); // safe: stack-overflow
	print_hex_dump_bytes("regs: ", DUMP_PREFIX_NONE, regs, sizeof(regs));
}

static void sensor_name(struct sensor *sensor)
{
	char name[SENSOR_NAME_MAX];
	u32 id;
	READ_ID(sensor, id);
	memcpy(name, sensor->name, sensor->name_len); // safe: stack-overflow
	sensor_register(name, id); // safe: uninitialised-use
}
