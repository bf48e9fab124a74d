#include "media/wave.h"

#include <string.h>
#include <sys/stat.h>

#include "sinew/vector.h"

enum {
    TAG_INTEGER = 1,
    TAG_FLOAT = 3,
    TAG_EXTENSIBLE = 0xFFFE,
    PLAIN_FORMAT_SIZE = 16,
    EXTENSIBLE_FORMAT_SIZE = 40,
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 768000,
    MOST_CHUNKS = 64, /* before the samples */
    BUFFER_SIZE = 1 << 14
};

static uint32_t little_endian(const uint8_t *bytes, int size)
{
    uint32_t value = 0;
    for (int i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << 8 * i;
    }
    return value;
}

static bool read_format(sn_wave *wave, uint32_t size)
{
    uint8_t format[EXTENSIBLE_FORMAT_SIZE] = {0};
    if (size < PLAIN_FORMAT_SIZE || size > sizeof format || size % 2 == 1 ||
        fread(format, size, 1, wave->stream) != 1) {
        return false;
    }
    const bool is_extensible = little_endian(format, 2) == TAG_EXTENSIBLE;
    const uint32_t tag = little_endian(is_extensible ? format + 24 : format, 2);
    const uint32_t channels = little_endian(format + 2, 2);
    const uint32_t rate = little_endian(format + 4, 4);
    const uint32_t block_size = little_endian(format + 12, 2);
    const uint32_t bits = little_endian(format + 14, 2);
    const bool is_known = (tag == TAG_INTEGER && (bits == 16 || bits == 24 || bits == 32)) ||
                          (tag == TAG_FLOAT && bits == 32);
    if (!is_known || channels < 1 || channels > 2 || block_size != channels * bits / 8 ||
        rate < LOWEST_RATE || rate > HIGHEST_RATE) {
        return false;
    }
    wave->rate = (int)rate;
    wave->channels = (int)channels;
    wave->sample_size = (int)bits / 8;
    wave->is_float = tag == TAG_FLOAT;
    return true;
}

bool sn_wave_open(sn_wave *wave, FILE *stream)
{
    *wave = (sn_wave){.stream = stream};
    uint8_t head[12];
    rewind(stream);
    if (fread(head, sizeof head, 1, stream) != 1 || memcmp(head, "RIFF", 4) != 0 ||
        memcmp(head + 8, "WAVE", 4) != 0) {
        return false;
    }
    uint8_t chunk[8];
    for (int i = 0; i < MOST_CHUNKS && fread(chunk, sizeof chunk, 1, stream) == 1; i++) {
        const uint32_t size = little_endian(chunk + 4, 4);
        if (memcmp(chunk, "data", 4) == 0) {
            wave->bytes_left = size;
            /* The least and the greatest size both stand for an unknown one. */
            return wave->channels > 0 && size > 0 && size < UINT32_MAX;
        }
        const bool passed = memcmp(chunk, "fmt ", 4) == 0
                                ? read_format(wave, size)
                                : fseeko(stream, (off_t)size + size % 2, SEEK_CUR) == 0;
        if (!passed) {
            return false;
        }
    }
    return false;
}

double sn_wave_seconds_left(const sn_wave *wave)
{
    struct stat status;
    if (fstat(fileno(wave->stream), &status) != 0) {
        return 0;
    }
    const double bytes = sn_min(wave->bytes_left, (double)(status.st_size - ftello(wave->stream)));
    return bytes / wave->channels / wave->sample_size / wave->rate;
}

static float sample_at(const sn_wave *wave, const uint8_t *bytes)
{
    const uint32_t bits = little_endian(bytes, wave->sample_size) << (32 - 8 * wave->sample_size);
    float value = (float)(int32_t)bits * 0x1p-31F;
    if (wave->is_float) {
        memcpy(&value, &bits, sizeof value);
    }
    return value;
}

int sn_wave_read(sn_wave *wave, float *samples, int count)
{
    uint8_t bytes[BUFFER_SIZE];
    const size_t block_size = (size_t)wave->channels * (size_t)wave->sample_size;
    const size_t room =
        (wave->bytes_left < sizeof bytes ? wave->bytes_left : sizeof bytes) / block_size;
    const size_t found =
        fread(bytes, block_size, room < (size_t)count ? room : (size_t)count, wave->stream);
    wave->bytes_left -= (uint32_t)(found * block_size);
    for (int i = 0; i < (int)found * wave->channels; i++) {
        samples[i] = sample_at(wave, bytes + i * wave->sample_size);
    }
    return (int)found;
}
