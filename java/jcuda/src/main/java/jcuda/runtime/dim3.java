package jcuda.runtime;

/** The three extents of a grid or a block. */
public class dim3 {
    public int x;
    public int y;
    public int z;

    public dim3() {
        this(1, 1, 1);
    }

    public dim3(int x, int y, int z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    @Override
    public String toString() {
        return "dim3[x=" + x + ",y=" + y + ",z=" + z + "]";
    }
}
