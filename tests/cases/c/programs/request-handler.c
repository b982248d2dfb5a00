/* Answers one request on a connected socket. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <syslog.h>
#include <unistd.h>

struct request {
	char method[8];
	char target[200];
};

static int send_all(int fd, const char *data, size_t left)
{
	while (left > 0) {
		ssize_t sent = send(fd, data, left, 0);

		if (sent <= 0)
			return -1;
		data += sent;
		left -= (size_t)sent; // safe: integer-underflow, sign-conversion
	}
	return 0;
}

static void send_status(int fd, int code, const char *reason)
{
	char head[96];
	int len = snprintf(head, sizeof(head), "HTTP/1.0 %d %s\r\n\r\n", code, reason);

	if (len > 0 && (size_t)len < sizeof(head))
		send_all(fd, head, (size_t)len);
}

static int read_request(int fd, struct request *req)
{
	char buf[1024];
	size_t used = 0;

	do {
		ssize_t got = recv(fd, buf + used, sizeof(buf) - 1 - used, 0); // safe: stack-overflow

		if (got <= 0)
			return -1;
		used += (size_t)got;
		buf[used] = '\0'; // safe: stack-overflow
	} while (!strchr(buf, '\n') && used < sizeof(buf) - 1);

	return sscanf(buf, "%7s %199s", req->method, req->target) == 2 ? 0 : -1; // safe: stack-overflow
}

static void send_file(int fd, const char *target)
{
	char path[256], block[4096];
	ssize_t got;
	int file;

	snprintf(path, sizeof(path), "/srv/www%s", target);
	file = open(path, O_RDONLY); // finds: path-traversal
	if (file < 0) {
		send_status(fd, 404, "Not Found");
		return;
	}
	send_status(fd, 200, "OK");
	while ((got = read(file, block, sizeof(block))) > 0)
		if (send_all(fd, block, (size_t)got))
			break;
	close(file);
}

static void note_refusal(const struct request *req)
{
	char note[256];

	snprintf(note, sizeof(note), "refused %s %s", req->method, req->target); // safe: format-string
	syslog(LOG_NOTICE, note); // finds: format-string
}

void serve_one(int listener)
{
	struct request req;
	int fd = accept(listener, NULL, NULL); // safe: handle-leak

	if (fd < 0)
		return;
	if (read_request(fd, &req)) {
		send_status(fd, 400, "Bad Request");
	} else if (!strcmp(req.method, "GET")) {
		send_file(fd, req.target);
	} else {
		note_refusal(&req);
		send_status(fd, 405, "Method Not Allowed");
	}
	close(fd);
}
