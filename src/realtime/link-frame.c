#include "realtime/link-frame.h"

#include <math.h>
#include <string.h>

enum { AT_VERSION = 2, AT_KIND = 3, AT_COUNT = 4, AT_SEQUENCE = 5, AT_TIME = 9 };

/* The CRC-32 of Ethernet and zlib. */
static uint32_t checksum(const uint8_t *bytes, size_t size) {
  static const uint32_t POLYNOMIAL = 0xEDB88320;
  uint32_t sum = UINT32_MAX;
  for (size_t i = 0; i < size; i++) {
    sum ^= bytes[i];
    for (int bit = 0; bit < 8; bit++)
      sum = (sum >> 1) ^ (sum & 1 ? POLYNOMIAL : 0);
  }
  return ~sum;
}

static void put(uint8_t *bytes, int size, uint64_t value) {
  for (int i = 0; i < size; i++)
    bytes[i] = (uint8_t)(value >> 8 * i);
}

static uint64_t get(const uint8_t *bytes, int size) {
  uint64_t value = 0;
  for (int i = 0; i < size; i++)
    value |= (uint64_t)bytes[i] << 8 * i;
  return value;
}

static void put_double(uint8_t *bytes, double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  put(bytes, sizeof bits, bits);
}

static bool get_finite(const uint8_t *bytes, double *value) {
  uint64_t bits = get(bytes, sizeof bits);
  memcpy(value, &bits, sizeof bits);
  return isfinite(*value);
}

size_t ha_link_frame_write(const HaLinkFrame *frame, uint8_t *bytes) {
  const size_t size = HA_LINK_FRAME_SIZE(frame->count), summed = size - HA_LINK_CHECKSUM_SIZE;
  bytes[0] = 'H';
  bytes[1] = 'A';
  bytes[AT_VERSION] = HA_LINK_VERSION;
  bytes[AT_KIND] = frame->kind;
  bytes[AT_COUNT] = frame->count;
  put(bytes + AT_SEQUENCE, sizeof frame->sequence, frame->sequence);
  put_double(bytes + AT_TIME, frame->time);
  for (int i = 0; i < frame->count; i++)
    put_double(bytes + HA_LINK_HEAD_SIZE + i * sizeof(double), frame->values[i]);
  put(bytes + summed, HA_LINK_CHECKSUM_SIZE, checksum(bytes, summed));
  return size;
}

static bool is_kind(uint8_t byte) {
  return byte == HA_LINK_OUTPUTS || byte == HA_LINK_INPUTS || byte == HA_LINK_LAST_OUTPUTS;
}

bool ha_link_frame_may_begin(const uint8_t *bytes, size_t size, int count) {
  const uint8_t head[] = {'H', 'A', HA_LINK_VERSION, 0, count};
  for (size_t i = 0; i < size && i < sizeof head; i++)
    if (i == AT_KIND ? !is_kind(bytes[i]) : bytes[i] != head[i])
      return false;
  return true;
}

bool ha_link_frame_read(const uint8_t *bytes, size_t size, int count, HaLinkFrame *frame) {
  if (size != HA_LINK_FRAME_SIZE(count) || !ha_link_frame_may_begin(bytes, size, count))
    return false;
  const size_t summed = size - HA_LINK_CHECKSUM_SIZE;
  if (get(bytes + summed, HA_LINK_CHECKSUM_SIZE) != checksum(bytes, summed))
    return false;
  frame->kind = bytes[AT_KIND];
  frame->count = count;
  frame->sequence = get(bytes + AT_SEQUENCE, sizeof frame->sequence);
  bool finite = get_finite(bytes + AT_TIME, &frame->time);
  for (int i = 0; i < count && finite; i++)
    finite = get_finite(bytes + HA_LINK_HEAD_SIZE + i * sizeof(double), &frame->values[i]);
  return finite;
}
