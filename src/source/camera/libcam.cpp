#include "source/camera/libcam.h"

#include <condition_variable>
#include <cstring>
#include <deque>
#include <libcamera/libcamera.h>
#include <linux/dma-buf.h>
#include <mutex>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace libcamera;

namespace
{

/* A second manager would abort the program. It is not destroyed at exit, as threads may use it. */
CameraManager *manager;

struct Buffer {
    std::unique_ptr<Request> request;
    FrameBuffer *buffer;
    std::vector<Span<uint8_t>> maps; /* for each plane, from the start of its dma-buf */
    bool reading;
};

void set_reading(Buffer &buffer, bool reading)
{
    dma_buf_sync sync = {DMA_BUF_SYNC_READ};
    sync.flags |= reading ? DMA_BUF_SYNC_START : DMA_BUF_SYNC_END;
    if (buffer.reading != reading)
        ioctl(buffer.buffer->planes()[0].fd.get(), DMA_BUF_IOCTL_SYNC, &sync);
    buffer.reading = reading;
}

template <typename T> ControlValue value_as(const libcam_control &control)
{
    const T values[] = {static_cast<T>(control.values[0]), static_cast<T>(control.values[1])};
    return control.count == 2 ? ControlValue(Span<const T, 2>(values)) : ControlValue(values[0]);
}

void set_controls(ControlList &list, const ControlInfoMap &offered, const libcam_controls *controls)
{
    for (int i = 0; controls && i < controls->count; i++)
        for (const auto &[id, info] : offered) {
            const libcam_control &control = controls->list[i];
            if (id->name() != control.name)
                continue;
            list.set(id->id(), id->type() == ControlTypeBool ? ControlValue(control.values[0] != 0)
                               : id->type() == ControlTypeInteger32 ? value_as<int32_t>(control)
                               : id->type() == ControlTypeInteger64 ? value_as<int64_t>(control)
                                                                    : value_as<float>(control));
        }
}

colour_space colour_of(const std::optional<ColorSpace> &space)
{
    if (!space)
        return {COLOUR_BT601, false};
    return {space->ycbcrEncoding == ColorSpace::YcbcrEncoding::Rec709    ? COLOUR_BT709
            : space->ycbcrEncoding == ColorSpace::YcbcrEncoding::Rec2020 ? COLOUR_BT2020
                                                                         : COLOUR_BT601,
            space->range == ColorSpace::Range::Full};
}

void request_format(StreamConfiguration &stream, const libcam_format &format)
{
    stream.pixelFormat = PixelFormat::fromString(format.name);
    stream.size = Size(format.size.width, format.size.height);
}

libcam_format format_of(const PixelFormat &pixels, const Size &size)
{
    libcam_format format = {"", {static_cast<int>(size.width), static_cast<int>(size.height)}};
    text_format(format.name, sizeof format.name, "%s", pixels.toString().c_str());
    return format;
}

} // namespace

struct libcam {
    std::shared_ptr<Camera> camera;
    std::unique_ptr<CameraConfiguration> configuration;
    std::unique_ptr<FrameBufferAllocator> allocator;
    std::vector<Buffer> buffers;
    bool started = false;

    /* These two signals come on libcamera's thread. */
    std::mutex lock;
    std::condition_variable woken;
    std::deque<Request *> completed;
    bool lost = false;

    void on_completed(Request *request)
    {
        std::lock_guard guard(lock);
        completed.push_back(request);
        lost |= request->status() == Request::RequestCancelled;
        woken.notify_one();
    }

    void on_disconnected()
    {
        std::lock_guard guard(lock);
        lost = true;
        woken.notify_one();
    }
};

int libcam_list(libcam_name *names, int capacity)
{
    if (!manager) {
        manager = new CameraManager();
        if (manager->start() != 0)
            libcam_shut_down();
    }
    int count = 0;
    for (const auto &camera :
         manager ? manager->cameras() : std::vector<std::shared_ptr<Camera>>()) {
        if (count == capacity)
            break;
        std::string model(camera->properties().get(properties::Model).value_or("camera"));
        text_format(names[count].id, sizeof names->id, "%s", camera->id().c_str());
        text_format(names[count++].model, sizeof names->model, "%s", model.c_str());
    }
    return count;
}

void libcam_shut_down(void)
{
    delete manager;
    manager = nullptr;
}

libcam *libcam_open(const char *id, error *error)
{
    std::shared_ptr<Camera> camera = manager->get(id);
    if (!camera || camera->acquire() != 0) {
        error_set(error, "it is in use by another program, or has just been unplugged");
        return nullptr;
    }
    auto *self = new libcam{camera};
    camera->requestCompleted.connect(self, &libcam::on_completed);
    camera->disconnected.connect(self, &libcam::on_disconnected);
    return self;
}

void libcam_close(libcam *self)
{
    if (!self)
        return;
    if (self->started)
        self->camera->stop();
    self->camera->requestCompleted.disconnect(self);
    self->camera->disconnected.disconnect(self);
    for (Buffer &buffer : self->buffers) {
        set_reading(buffer, false);
        for (Span<uint8_t> map : buffer.maps)
            munmap(map.data(), map.size());
    }
    self->buffers.clear();
    self->allocator.reset();
    self->camera->release();
    delete self;
}

int libcam_formats(libcam *self, libcam_format *formats, int capacity)
{
    int count = 0;
    std::unique_ptr<CameraConfiguration> raw =
        self->camera->generateConfiguration({StreamRole::Raw});
    if (!raw || raw->empty())
        return 0;
    for (const PixelFormat &pixels : raw->at(0).formats().pixelformats())
        for (const Size &size : raw->at(0).formats().sizes(pixels))
            if (count < capacity)
                formats[count++] = format_of(pixels, size);
    return count;
}

/* A raw stream, even with no buffers, picks the sensor's mode in every version of libcamera. */
static bool configure(libcam *self, const libcam_stream *stream, const libcam_format *sensor)
{
    self->configuration =
        sensor ? self->camera->generateConfiguration({StreamRole::Viewfinder, StreamRole::Raw})
               : self->camera->generateConfiguration({StreamRole::Viewfinder});
    if (!self->configuration)
        return false;
    request_format(self->configuration->at(0), stream->format);
    self->configuration->at(0).bufferCount = stream->buffer_count;
    if (sensor) {
        self->configuration->at(0).colorSpace = ColorSpace::Sycc;
        request_format(self->configuration->at(1), *sensor);
        self->configuration->at(1).bufferCount = 0; /* or a Pi 5 keeps too few of its own */
    }
    return self->configuration->validate() != CameraConfiguration::Invalid &&
           self->camera->configure(self->configuration.get()) == 0;
}

static bool allocate(libcam *self, Stream *stream)
{
    self->allocator = std::make_unique<FrameBufferAllocator>(self->camera);
    if (self->allocator->allocate(stream) <= 0)
        return false;
    for (const auto &memory : self->allocator->buffers(stream)) {
        self->buffers.push_back({self->camera->createRequest(self->buffers.size()), memory.get()});
        Buffer &buffer = self->buffers.back();
        if (!buffer.request || buffer.request->addBuffer(stream, memory.get()) != 0)
            return false;
        for (const FrameBuffer::Plane &plane : memory->planes()) {
            size_t length = plane.offset + plane.length;
            void *map = mmap(nullptr, length, PROT_READ, MAP_SHARED, plane.fd.get(), 0);
            if (map == MAP_FAILED)
                return false;
            buffer.maps.emplace_back(static_cast<uint8_t *>(map), length);
        }
    }
    return true;
}

bool libcam_start(libcam *self, libcam_stream *stream, const libcam_format *sensor,
                  const libcam_controls *controls, error *error)
{
    if (!configure(self, stream, sensor))
        return error_set(error, "it refuses %dx%d %s", stream->format.size.width,
                         stream->format.size.height, stream->format.name);
    const StreamConfiguration &granted = self->configuration->at(0);
    if (!allocate(self, granted.stream()))
        return error_set(error, "there is no memory for its buffers");
    *stream = {format_of(granted.pixelFormat, granted.size),
               static_cast<int>(self->buffers.size())};

    ControlList list(controls::controls);
    set_controls(list, self->camera->controls(), controls);
    self->started = self->camera->start(&list) == 0;
    return self->started || error_set(error, "it does not start");
}

bool libcam_queue(libcam *self, int index, const libcam_controls *controls)
{
    Buffer &buffer = self->buffers[index];
    set_reading(buffer, false);
    buffer.request->reuse(Request::ReuseBuffers);
    set_controls(buffer.request->controls(), self->camera->controls(), controls);
    return self->camera->queueRequest(buffer.request.get()) == 0;
}

libcam_result libcam_wait(libcam *self, int timeout_ms, frame *frame, size_t *length)
{
    std::unique_lock guard(self->lock);
    if (!self->woken.wait_for(guard, std::chrono::milliseconds(timeout_ms),
                              [self] { return self->lost || !self->completed.empty(); }))
        return LIBCAM_NOTHING;
    if (self->lost)
        return LIBCAM_LOST;
    int index = static_cast<int>(self->completed.front()->cookie());
    self->completed.pop_front();
    guard.unlock();

    Buffer &buffer = self->buffers[index];
    const StreamConfiguration &stream = self->configuration->at(0);
    set_reading(buffer, true);
    *frame = {};
    frame->buffer = index;
    frame->size = format_of(stream.pixelFormat, stream.size).size;
    frame->colour = colour_of(stream.colorSpace);
    frame->from_camera = true;
    for (size_t i = 0; i < buffer.maps.size() && i < 3; i++) {
        const FrameBuffer::Plane &plane = buffer.buffer->planes()[i];
        int stride =
            static_cast<int>(i > 0 && buffer.maps.size() == 3 ? stream.stride / 2 : stream.stride);
        frame->planes[i] = {buffer.maps[i].data() + plane.offset, stride, plane.fd.get(),
                            plane.offset};
    }
    *length = buffer.buffer->metadata().planes()[0].bytesused;
    return buffer.buffer->metadata().status == FrameMetadata::FrameSuccess ? LIBCAM_FRAME
                                                                           : LIBCAM_SPOILT;
}

bool libcam_metadata(libcam *self, int index, libcam_control *control)
{
    const ControlList &metadata = self->buffers[index].request->metadata();
    for (const auto &[id, value] : metadata) {
        auto known = controls::controls.find(id);
        if (known == controls::controls.end() || known->second->name() != control->name)
            continue;
        if (value.type() == ControlTypeInteger32 && !value.isArray())
            control->values[0] = value.get<int32_t>();
        else if (value.type() == ControlTypeFloat && !value.isArray())
            control->values[0] = value.get<float>();
        else if (value.type() == ControlTypeFloat && value.numElements() == 2)
            std::copy_n(value.get<Span<const float>>().begin(), 2, control->values);
        else
            return false;
        return true;
    }
    return false;
}
