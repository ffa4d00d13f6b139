package dev.ferrule.systemds.internal;

import java.util.ArrayList;
import java.util.List;

/** A named change to SystemDS. docs/systemds.md lists each by this name. */
final class Patch {
    /**
     * An edit and where it goes.
     *
     * @param patch the name of the patch that it belongs to
     * @param owner the internal name of a class
     * @param method a method's name, or its name and the start of its descriptor
     * @param places how many places the edit must find, over all the methods that match
     * @param edit what to do there
     */
    record Site(String patch, String owner, String method, int places, Edit edit) {
        boolean matches(String name, String descriptor) {
            return method.indexOf('(') < 0 ? method.equals(name) : name.concat(descriptor).startsWith(method);
        }
    }

    private final String name;
    private final List<Site> sites = new ArrayList<>();

    Patch(String name) {
        this.name = name;
    }

    Patch at(String owner, String method, Edit edit) {
        return at(owner, method, 1, edit);
    }

    Patch at(String owner, String method, int places, Edit edit) {
        sites.add(new Site(name, owner, method, places, edit));
        return this;
    }

    String name() {
        return name;
    }

    List<Site> sites() {
        return sites;
    }
}
