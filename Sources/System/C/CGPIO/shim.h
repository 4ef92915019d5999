// Swift imports neither ioctl, which is variadic, nor the macros that number its requests.
#include <linux/gpio.h>
#include <sys/ioctl.h>

static inline int gpio_get_chip_info(int fd, struct gpiochip_info *info) {
  return ioctl(fd, GPIO_GET_CHIPINFO_IOCTL, info);
}

static inline int gpio_get_line_info(int fd, struct gpio_v2_line_info *info) {
  return ioctl(fd, GPIO_V2_GET_LINEINFO_IOCTL, info);
}

static inline int gpio_get_lines(int fd, struct gpio_v2_line_request *request) {
  return ioctl(fd, GPIO_V2_GET_LINE_IOCTL, request);
}

static inline int gpio_get_values(int fd, struct gpio_v2_line_values *values) {
  return ioctl(fd, GPIO_V2_LINE_GET_VALUES_IOCTL, values);
}

static inline int gpio_set_values(int fd, struct gpio_v2_line_values *values) {
  return ioctl(fd, GPIO_V2_LINE_SET_VALUES_IOCTL, values);
}
