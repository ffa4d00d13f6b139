package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.Device;
import dev.ferrule.FerruleException;
import dev.ferrule.internal.Access;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.Loader;
import dev.ferrule.internal.RuntimeNatives;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUdevice;
import jcuda.driver.CUresult;

/** The devices that {@code jcuda.*} offers: the GPUs, or the host back end where that is forced. */
public final class Devices {
    private static final Map<Handle, Device> BY_STREAM = new ConcurrentHashMap<>();

    private Devices() {
    }

    public static void initialize(int flags) {
        SystemDsGate.check();
        Refusal.inRange(flags, 0, 0, "flags");
        count();
    }

    public static int count() {
        Loader.load();
        return RuntimeNatives.deviceCount();
    }

    public static boolean isAvailable() {
        try {
            return count() > 0;
        } catch (FerruleException e) {
            return false;
        }
    }

    /** The ordinal of the calling thread's device. */
    public static int current() {
        return Context.current().ordinal;
    }

    /** The id of the null stream of the calling thread's device. */
    public static Handle stream() {
        return Context.current().stream;
    }

    /** The id of a device's null stream. */
    public static Handle stream(int ordinal) {
        return Context.primary(ordinal).stream;
    }

    /** A device's null stream, for {@code dev.ferrule}'s API. It must not be closed. */
    public static Device device(int ordinal) {
        return BY_STREAM.computeIfAbsent(stream(ordinal), stream -> Access.device(stream, ordinal));
    }

    public static void get(CUdevice result, int ordinal) {
        Fields.fill(required(result, "device"), checked(ordinal), null, 0);
    }

    /** As in C, a device's value is its ordinal. */
    public static int ordinal(CUdevice device) {
        return checked((int) Fields.value(required(device, "dev")));
    }

    public static int attribute(int attribute, int ordinal) {
        return RuntimeNatives.attribute(stream(ordinal), attribute);
    }

    /** Writes the name as a C string, cut to {@code length} bytes. */
    public static void getName(byte[] result, int length, int ordinal) {
        Refusal.inRange(length, 1, required(result, "name").length, "len");
        byte[] name = CoreNatives.deviceName(stream(ordinal)).getBytes(StandardCharsets.UTF_8);
        Arrays.fill(result, 0, length, (byte) 0);
        System.arraycopy(name, 0, result, 0, Math.min(name.length, length - 1));
    }

    public static long totalBytes(int ordinal) {
        return RuntimeNatives.availableAndTotalBytes(stream(ordinal))[1];
    }

    /** 0 on the host back end. */
    public static int driverVersion() {
        return RuntimeNatives.driverVersion(stream());
    }

    public static void synchronize() {
        RuntimeNatives.synchronizeDevice(stream());
    }

    public static long limit(int limit) {
        return RuntimeNatives.limit(stream(), limit);
    }

    public static void setLimit(int limit, long value) {
        RuntimeNatives.setLimit(stream(), limit, value);
    }

    public static boolean canAccessPeer(int ordinal, int peer) {
        return RuntimeNatives.canAccessPeer(stream(ordinal), checked(peer));
    }

    public static void setPeerAccess(int peer, int flags, boolean isAllowed) {
        Refusal.inRange(flags, 0, 0, "flags");
        if (checked(peer) == current()) {
            throw Refusal.of(CUresult.CUDA_ERROR_PEER_ACCESS_UNSUPPORTED, "device " + peer + " is the current one");
        }
        RuntimeNatives.setPeerAccess(stream(), peer, isAllowed);
    }

    /** Memory that the pool holds counts as free. Either result may be null. */
    public static void getMemory(long[] free, long[] total) {
        long[] bytes = RuntimeNatives.availableAndTotalBytes(stream());
        Results.setIfWanted(free, bytes[0]);
        Results.setIfWanted(total, bytes[1]);
    }

    /** The driver's sentence for a status, or {@code name} where there is no driver to ask. */
    public static String describe(int status, String name) {
        try {
            Loader.load();
            return RuntimeNatives.describeStatus(status);
        } catch (FerruleException e) {
            return name;
        }
    }

    /** The name of a status that the driver API has. */
    public static String driverStatusName(int status) {
        String name = CUresult.stringFor(status);
        if (name.startsWith("INVALID ")) {
            throw Refusal.invalid(status + " is not a status");
        }
        return name;
    }

    static Handle open(int ordinal) {
        checked(ordinal);
        return new Handle(CoreNatives.defaultStream(ordinal));
    }

    private static int checked(int ordinal) {
        int count = count();
        if (ordinal < 0 || ordinal >= count) {
            throw Refusal.of(CUresult.CUDA_ERROR_INVALID_DEVICE, "there is no device " + ordinal + " among " + count);
        }
        return ordinal;
    }
}
