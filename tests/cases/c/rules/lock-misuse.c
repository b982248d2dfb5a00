#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int balance;

int withdraw(int amount)
{
    pthread_mutex_lock(&lock); // finds: lock-misuse
    if (amount > balance) {
        return -1;
    }
    balance -= amount;
    pthread_mutex_unlock(&lock);
    return 0;
}

int withdraw_releasing(int amount)
{
    pthread_mutex_lock(&lock); // safe: lock-misuse
    if (amount > balance) {
        pthread_mutex_unlock(&lock);
        return -1;
    }
    balance -= amount;
    pthread_mutex_unlock(&lock);
    return 0;
}

void reset_and_credit(void)
{
    pthread_mutex_lock(&lock);
    balance = 0;
    pthread_mutex_lock(&lock); // finds: lock-misuse
    balance = 10;
    pthread_mutex_unlock(&lock);
}

void reset_and_credit_in_turn(void)
{
    pthread_mutex_lock(&lock);
    balance = 0;
    pthread_mutex_unlock(&lock);
    pthread_mutex_lock(&lock); // safe: lock-misuse
    balance = 10;
    pthread_mutex_unlock(&lock);
}

struct gate {
    pthread_mutex_t mutex;
    int open;
};

void shut(struct gate *gate)
{
    pthread_mutex_lock(&gate->mutex);
    if (gate->open) {
        gate->open = 0;
        pthread_mutex_unlock(&gate->mutex);
    }
    pthread_mutex_unlock(&gate->mutex); // finds: lock-misuse
}

void shut_once(struct gate *gate)
{
    pthread_mutex_lock(&gate->mutex);
    if (gate->open) {
        gate->open = 0;
    }
    pthread_mutex_unlock(&gate->mutex); // safe: lock-misuse
}

void try_reset(void)
{
    if (pthread_mutex_trylock(&lock) == 0)
        balance = 0;
    pthread_mutex_unlock(&lock); // finds: lock-misuse
}

void try_reset_checked(void)
{
    if (pthread_mutex_trylock(&lock) == 0)
        balance = 0;
    else
        return;
    pthread_mutex_unlock(&lock); // safe: lock-misuse
}

void enter_gate(struct gate *gate)
{
    pthread_mutex_lock(&gate->mutex); // safe: lock-misuse
}

void leave_gate(struct gate *gate)
{
    pthread_mutex_unlock(&gate->mutex); // safe: lock-misuse
}
