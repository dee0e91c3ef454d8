// Calls a LeetCode answer for each size, and prints "MARK SECONDS JSON" on a line after each call.
class JudgeHarness {
    public static void main(String[] args) throws Throwable {
        java.io.PrintStream out = System.out;
        java.lang.reflect.Method method = Class.forName(args[0]).getDeclaredMethod("METHOD", int.class);
        java.lang.reflect.Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        method.setAccessible(true);
        constructor.setAccessible(true);
        for (int i = 2; i < args.length; i++) {
            long start = System.nanoTime();
            Object answer;
            try {
                answer = method.invoke(constructor.newInstance(), Integer.parseInt(args[i]));
            } catch (java.lang.reflect.InvocationTargetException e) {
                throw e.getCause();
            }
            StringBuilder line = new StringBuilder("\n" + args[1] + " " + (System.nanoTime() - start) / 1e9 + " ");
            appendJSON(line, answer);
            out.println(line);
        }
    }

    static void appendJSON(StringBuilder json, Object value) {
        if (value instanceof Object[]) {
            appendJSON(json, java.util.Arrays.asList((Object[]) value));
        } else if (value instanceof Iterable) {
            String separator = "";
            json.append('[');
            for (Object item : (Iterable<?>) value) {
                appendJSON(json.append(separator), item);
                separator = ",";
            }
            json.append(']');
        } else if (value == null || value instanceof Number) {
            json.append(value);
        } else {
            json.append('"');
            for (char c : value.toString().toCharArray()) {
                json.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? '?' : c);
            }
            json.append('"');
        }
    }
}
