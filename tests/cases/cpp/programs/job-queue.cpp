// Runs jobs on a worker thread, which owns each job once it has taken it.
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>

class Job {
 public:
  explicit Job(int id) : id_(id) {}
  virtual ~Job() = default;
  virtual bool Run() = 0;
  int id() const { return id_; }
  int failures = 0;

 private:
  int id_;
};

class PrintJob : public Job {
 public:
  using Job::Job;
  bool Run() override { return std::puts("a job") != EOF; }
};

class Queue {
 public:
  ~Queue() {
    for (Job* job : jobs_) delete job;  // safe: double-free
  }

  void Add(Job* job) {
    {
      std::lock_guard<std::mutex> lock(mutex_);  // safe: lock-misuse
      jobs_.push_back(job);
    }
    changed_.notify_one();
  }

  Job* Take() {
    std::unique_lock<std::mutex> lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || !jobs_.empty(); });
    if (jobs_.empty()) return nullptr;
    Job* job = jobs_.front();
    jobs_.pop_front();
    return job;  // safe: use-after-free
  }

  void Close() {
    mutex_.lock();  // finds: lock-misuse
    if (closed_) return;
    closed_ = true;
    mutex_.unlock();
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job*> jobs_;
  bool closed_ = false;
};

void Work(Queue* queue) {
  while (Job* job = queue->Take()) {  // safe: endless-loop
    const bool done = job->Run();
    delete job;
    if (!done) std::fprintf(stderr, "failed %d times before\n", job->failures);  // finds: use-after-free
  }
}

int main() {
  Queue queue;
  std::thread worker(Work, &queue);
  for (int id = 1; id <= 5; ++id) queue.Add(new PrintJob(id));  // safe: memory-leak
  queue.Close();
  worker.join();
}
