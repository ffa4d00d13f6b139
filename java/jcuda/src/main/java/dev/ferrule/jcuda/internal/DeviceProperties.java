package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.CudaStatusException;
import dev.ferrule.internal.RuntimeNatives;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Field;
import java.util.Arrays;
import jcuda.driver.CUresult;
import jcuda.runtime.cudaDeviceProp;
import jcuda.runtime.cudaUUID;

/** Fills a {@code cudaDeviceProp} from the driver's attributes, which unlike C's struct stay put between versions. */
public final class DeviceProperties {
    /** The {@code CUdevice_attribute} behind a field, or behind each of its elements. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.FIELD)
    public @interface From {
        int[] value();
    }

    private DeviceProperties() {
    }

    public static void fill(cudaDeviceProp properties, int ordinal) {
        required(properties, "prop").name = new byte[256];
        Devices.getName(properties.name, properties.name.length, ordinal);
        properties.totalGlobalMem = Devices.totalBytes(ordinal);
        properties.uuid = new cudaUUID();
        properties.uuid.bytes = RuntimeNatives.uuid(Devices.stream(ordinal));
        try {
            for (Field field : cudaDeviceProp.class.getFields()) {
                From from = field.getAnnotation(From.class);
                if (from != null) {
                    int[] values = Arrays.stream(from.value()).map(attribute -> read(attribute, ordinal)).toArray();
                    field.set(properties, field.getType().isArray() ? values : (Object) values[0]);
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A driver that does not know an attribute lacks the feature. */
    private static int read(int attribute, int ordinal) {
        try {
            return Devices.attribute(attribute, ordinal);
        } catch (CudaStatusException e) {
            if (e.status() != CUresult.CUDA_ERROR_INVALID_VALUE) {
                throw e;
            }
            return 0;
        }
    }
}
